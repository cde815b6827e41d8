"""The pages. Importing this declares their routes."""

from rulezero.web.pages import characters, explaining, home, lab, records, rules, seats, sharing, table, transfer

__all__ = ["characters", "explaining", "home", "lab", "records", "rules", "seats", "sharing", "table", "transfer"]
