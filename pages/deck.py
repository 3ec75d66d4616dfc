from svm_lab.shell.pages import deck

deck.show()
