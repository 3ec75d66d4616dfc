"""An SVM on the plane: the Scene, its fit, and what is drawn and said of it."""
