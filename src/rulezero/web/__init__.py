"""The table in a browser: the GM's screen and the players' phones. It holds no rule."""
