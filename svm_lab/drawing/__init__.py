"""Pictures and their painters. Nothing here knows what an SVM is."""
