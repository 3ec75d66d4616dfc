from svm_lab.shell.pages.study import page

page.show()
