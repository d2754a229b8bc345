"""The pages, and what their forms are sent to. Only `api` is public."""
