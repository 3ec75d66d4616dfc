from svm_lab.shell.pages.compare import page

page.show()
