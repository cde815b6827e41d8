"""The gear that is the same in both editions, and the keys that their weapons and armor share."""
