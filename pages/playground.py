from svm_lab.shell.pages import playground

playground.show()
