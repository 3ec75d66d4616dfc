from svm_lab.shell.pages import diffusion

diffusion.show()
