"""`python -m rulezero`, for where the command is not on the PATH."""

from rulezero.cli.main import main

main()
