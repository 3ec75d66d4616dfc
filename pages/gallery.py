from svm_lab.shell.pages import gallery

gallery.show()
