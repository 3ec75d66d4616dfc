from svm_lab.shell import session

session.enter(None)
