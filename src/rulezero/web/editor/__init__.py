"""The editor of sheets and powers, which is made from the declarations of their keys."""
