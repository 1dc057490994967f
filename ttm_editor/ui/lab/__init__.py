"""The live balance panel and the lab window."""
