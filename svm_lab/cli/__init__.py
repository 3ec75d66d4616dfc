"""The `svm-lab` command."""
