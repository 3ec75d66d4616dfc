"""Other ways to fit a line, to set beside the SVM."""
