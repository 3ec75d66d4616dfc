from svm_lab.shell.pages import compare

compare.show()
