"""The narrative dice, pools, checks, Story Points, and spending symbols."""
