"""Drawing without widgets. One drawing serves the screen, PNG, SVG and PDF."""
