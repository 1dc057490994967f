"""Board and game files, in and out."""
