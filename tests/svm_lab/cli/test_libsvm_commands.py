"""The borrowed commands: against Debian's LIBSVM, published figures and hand maths."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn import svm
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from svm_core import InvalidInput
from svm_core.machines import schemes
from svm_lab.cli import training
from svm_lab.cli.main import main
from svm_lab.tables import models, svmlight

DATASETS = Path(__file__).parents[3] / "datasets"
FROZEN = Path(__file__).parents[2] / "frozen" / "models"
HEART = DATASETS / "heart_scale"


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and returns what it printed, or why it failed."""
    monkeypatch.chdir(tmp_path)

    def run(line, fails=False, **files):
        for name, text in files.items():
            Path(name).write_text(text)
        assert main(line.split()) == fails, capsys.readouterr().err
        return capsys.readouterr()[fails]

    return run


@pytest.fixture
def libsvm(require):
    require(shutil.which("svm-train"), package="libsvm-tools")
    return lambda line: (
        subprocess.run(line.split(), capture_output=True, text=True, check=True).stdout
    )


def numbers(name, skip=0):
    return np.loadtxt(name, skiprows=int(skip))


def objective(printed):
    return float(re.search(r"obj = (\S+),", printed)[1])


def as_kernel_rows(text):
    rows = svmlight.read(text)
    X = rows.X.toarray()
    return "".join(
        f"{y:g} 0:{i} " + " ".join(f"{j}:{value:.17g}" for j, value in enumerate(row, 1)) + "\n"
        for i, (y, row) in enumerate(zip(rows.labels, np.exp(X @ X.T / 13), strict=True), 1)
    )


def test_training_on_a_dense_file_does_not_wait_for_scipy(tmp_path):
    script = f"""import sys; sys.modules["scipy"] = None
from svm_lab.cli.main import main
sys.exit(main(["train", {str(HEART)!r}]))"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert len(models.from_text((tmp_path / "heart_scale.model").read_text()).coefficients) == 132


@pytest.mark.parametrize("first", ["2:1 1:-1e-7", "1:-1e-7 2:1 3:0"])
def test_a_model_repeats_each_row_with_the_zeros_that_it_spelled_out(lab, first):
    lab("train -t 0 -c 1e-7 two", two=f"1 {first}\n-1 4:2.5\n")
    rows = [line.split() for line in Path("two.model").read_text().split("SV\n")[1].splitlines()]
    assert [float(row[0]) for row in rows] == [1e-7, -1e-7]
    assert [row[1:] for row in rows] == [["1:-1e-07", "2:1", *first.split()[2:]], ["4:2.5"]]


def test_the_defaults_on_heart_scale(lab):
    printed = lab(f"train {HEART}")
    assert objective(printed) == approx(-100.877288, rel=1e-5) and "Total nSV = 132" in printed
    assert float(re.search(r"rho = (\S+)", printed)[1]) == approx(0.424462, abs=1e-3)
    assert "(234/270)" in lab(f"predict {HEART} heart_scale.model out")


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        ("heart", "-t 0 -w-1 5"),
        ("heart", "-t 1 -d 2 -r 1 -c 3"),
        ("heart", "-t 3 -g 0.02 -r -1 -h 0 -m 50"),
        ("heart", "-s 3 -p 0.3"),
        ("heart", "-s 4 -n 0.37 -c 2"),
        ("heart", "-b 1"),
        ("iris", "-c 2 -w3 0.5"),
        ("iris", "-t 0 -b 1"),
        ("heart", "-s 1 -n 0.37"),
        ("iris", "-s 1 -n 0.31"),
        ("heart", "-s 1 -b 1"),
        ("matrix", "-t 4 -c 2"),
        ("matrix", "-t 4 -s 1 -n 0.43"),
        ("matrix", "-t 4 -s 3"),
    ],
)
def test_models_pass_both_ways_between_us_and_libsvm(lab, libsvm, data, flags):
    text = lab(f"convert {DATASETS / 'iris.csv'}") if data == "iris" else HEART.read_text()
    if data == "matrix":
        text = as_kernel_rows(text)
    ours = lab(f"train {flags} data ours", data="".join(reversed(text.splitlines(True))))
    theirs = libsvm(f"svm-train -e 1e-8 {flags} data theirs")
    with_p = "-b 1" in flags
    if not with_p:
        assert objective(ours) == approx(objective(theirs), rel=1e-6)
    for model in ("ours", "theirs"):
        printed = lab(f"predict -b {with_p:d} data {model} {model}.a")
        assert printed == libsvm(f"svm-predict -b {with_p:d} data {model} {model}.b")
        a, b = (numbers(f"{model}.{by}", with_p) for by in "ab")
        assert a == approx(b, abs=0.01 if with_p else 1e-9)
    a, b = numbers("ours.a", with_p), numbers("theirs.b", with_p)
    assert np.abs(a - b).mean() < (0.04 if with_p else 1e-5)  # LIBSVM's folds are random


def test_a_one_class_model_passes_both_ways(lab, libsvm):
    ours = lab(f"train -s 2 -n 0.2 {HEART} ours")
    theirs = libsvm(f"svm-train -e 1e-8 -s 2 -n 0.2 {HEART} theirs")
    assert objective(ours) == approx(objective(theirs), rel=1e-6)
    assert re.search("nSV = .*", ours)[0] == re.search("nSV = .*", theirs)[0]
    for model in ("ours", "theirs"):
        printed = lab(f"predict {HEART} {model} {model}.a")
        assert printed == libsvm(f"svm-predict {HEART} {model} {model}.b")
        assert Path(f"{model}.a").read_text() == Path(f"{model}.b").read_text()
    # Those on the boundary count as usual, so only the α at their bound are outliers.
    assert (numbers("ours.a") == -1).sum() == int(re.search(r"nBSV = (\d+)", theirs)[1])


def test_nu_reports_the_c_of_the_same_machine(lab, libsvm):
    ours, theirs = lab(f"train -s 1 {HEART}"), libsvm(f"svm-train -e 1e-8 -s 1 {HEART} theirs")
    assert re.search("C = .*", ours)[0] == re.search("C = .*", theirs)[0]
    assert Path("heart_scale.model").read_text().startswith("svm_type nu_svc\n")


def test_a_linear_model_of_unix_times_predicts_rightly_in_both_programs(lab, libsvm):
    rows = "".join(f"{(-1, 1)[t > 5]} 1:{1_700_000_000 + t} 2:{t % 3}\n" for t in range(12))
    lab("train -t 0 a m", a=rows)
    assert "(12/12)" in lab("predict a m out") and "(12/12)" in libsvm("svm-predict a m out")


@pytest.mark.parametrize("leading", [1, 3])
def test_the_quick_reading_of_plain_rows_is_that_of_the_careful_one(leading):
    rows = ["1:.5 3:-2e-1\t4:7. ", "", "0:+1", "2:1E3 10:0"]
    lines = [(n, "-1 +2 3.5 "[: 3 * leading + leading // 3] + row) for n, row in enumerate(rows)]
    quick = svmlight.read_lines(lines, leading, with_costs=False)
    careful = svmlight.read_lines([(n, f"{row} # why") for n, row in lines], leading, False)
    assert quick.X.toarray()[0].tolist() == [0, 0.5, 0, -0.2, 7, 0, 0, 0, 0, 0, 0]
    assert (quick.X != careful.X).nnz == 0 and quick.leading.tolist() == careful.leading.tolist()


def test_a_precomputed_model_needs_a_value_for_each_support_vector(lab):
    lab("train -t 4 a m", a="1 0:1 1:1 2:0\n-1 0:2 1:0 2:1")
    assert Path("m").read_text().endswith("SV\n1 0:1\n-1 0:2\n")
    assert "training row 2" in lab("predict b m out", fails=True, b="1 0:0 1:1")


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("-w3 2", "-w3 has no effect: no row has the label 3"),
        ("-s 1 -w1 2", "only -s 0 has class weights"),
        ("-t 3 -g 1 -r -1", "indefinite"),
        ("-t 1 -r -1 -q", "indefinite"),
        ("-t 1 -r 1 -w1 2", None),
    ],
)
def test_what_is_odd_is_noted_and_a_model_is_still_written(lab, capsys, flags, note):
    assert main(["train", *flags.split(), str(HEART), "m"]) == 0
    said = capsys.readouterr().err
    assert (note in said if note else not said) and Path("m").exists()


def test_a_matrix_of_low_rank_is_not_called_indefinite_for_its_printing(lab, capsys):
    X = np.random.RandomState(0).rand(60, 2)
    rows = (" ".join(f"{j}:{v:g}" for j, v in enumerate(row, 1)) for row in X @ X.T)
    Path("a").write_text("".join(f"{i % 2} 0:{i} {row}\n" for i, row in enumerate(rows, 1)))
    assert main(["train", "-t", "4", "a"]) == 0 and not capsys.readouterr().err


@pytest.mark.parametrize("flags", ["", "-l 0", "-l -3 -u 0.5 -y 0 10"])
def test_scale_writes_what_svm_scale_writes_and_each_reads_the_others_ranges(lab, libsvm, flags):
    random = np.random.RandomState(0)
    for name, width in (("a", 6), ("b", 8)):
        X = (random.normal(1, 50, (30, width)) * (random.rand(30, width) < 0.6)).round(3)
        X[:, 2] = 7
        rows = (" ".join(f"{j}:{v}" for j, v in enumerate(row, 1) if v) for row in X)
        Path(name).write_text("".join(f"{random.randint(9) / 4} {row}\n" for row in rows))
    assert lab(f"scale {flags} -s ours a") == libsvm(f"svm-scale {flags} -s theirs a")
    assert Path("ours").read_text() == Path("theirs").read_text()
    assert lab("scale -r theirs b") == libsvm("svm-scale -r ours b")


def test_scale_keeps_queries_and_costs_and_names_features_without_a_range(lab, capsys):
    assert lab("scale -s r a", a="1 qid:3 cost:2 1:4\n2 qid:3 1:8") == (
        "1 qid:3 cost:2 1:-1 \n2 qid:3 1:1 \n"
    )
    Path("b").write_text("1 1:10 5:1\n1 1:6")
    assert main(["scale", "-r", "r", "b"]) == 0
    printed, said = capsys.readouterr()
    assert printed == "1 1:2 \n1 \n" and said.endswith("are scaled to 0: 5.\n")


def test_j_and_cost_multiply_c_as_libsvms_weights_do(lab, libsvm):
    theirs = objective(libsvm(f"svm-train -e 1e-8 -t 0 -c 0.5 -w1 6 {HEART} theirs"))
    assert objective(lab(f"learn -c 0.5 -j 6 -m 40 -e 0.1 -b 1 {HEART}")) == approx(theirs)
    costly = re.sub(r"(?m)^\+1", "+1 cost:3", HEART.read_text())
    assert objective(lab("learn -c 0.5 -j 2 a", a=costly)) == approx(theirs)
    assert lab("learn -v 0 a") == lab("classify -v 0 a svm_model") == ""


def test_cost_weights_regression_and_ranking(lab):
    lab("learn -z r -c 1 -w 0 a m", a="0 1:1\n0 1:1\n4 cost:3 1:1")  # a weighted median
    lab("classify a m out")
    assert numbers("out") == approx([4, 4, 4])
    lab("learn -z p -c 0.1 a m", a="2 cost:5 1:1\n1")  # α is at its bound, 0.1 × (5 + 1) / 2
    lab("classify a m out")
    assert numbers("out") == approx([0.3, 0])


def test_the_default_c_of_ranking_is_from_the_pairs_differences(lab):
    rows = "1 qid:1 1:100\n2 qid:1 1:101\n3 qid:1 1:103\n"  # they differ by 1, 2 and 3
    assert "Default C = 0.25\n" in lab("learn -z p a", a=rows)


def test_x_gives_the_leave_one_out_figures_of_refitting(lab):
    rows = svmlight.read(text := "".join(HEART.read_text().splitlines(True)[:60]))
    oracle = svm.SVC(kernel="linear", C=0.3, class_weight={1: 2}, tol=1e-8)
    y, held_out = (
        rows.labels,
        cross_val_predict(oracle, rows.X.toarray(), rows.labels, cv=LeaveOneOut()),
    )
    assert lab("learn -x 1 -c 0.3 -j 2 a", a=text).endswith(
        f"Leave-one-out estimate of the error: error={np.mean(held_out != y):.2%}\n"
        f"Leave-one-out estimate of the recall: recall={recall_score(y, held_out):.2%}\n"
        f"Leave-one-out estimate of the precision: precision={precision_score(y, held_out):.2%}\n"
    )


def test_classify_ends_with_svm_lights_two_lines(lab):
    lab("learn a", a="-1 1:-1\n1 1:1")
    assert lab("classify b svm_model", b="1 1:2\n1 1:-2\n1 1:-3\n-1 1:1\n-1 1:-1").endswith(
        "Accuracy on test set: 40.00% (2 correct, 3 incorrect, 5 total)\n"
        "Precision/recall on test set: 50.00%/33.33%\n"
    )
    assert lab("classify b svm_model", b="1 1:-2").endswith(": nan%/0.00%\n")


def test_svm_light_tks_tree_lines_give_the_same_machine(lab):
    trees = ["(S (NP a) (VP b))", "(S (NP c) (VP b))"]
    for name, form in (("plain", "{}"), ("marked", "|BT| {} |ET|")):
        rows = f"1 {form.format(trees[0])}\n-1 {form.format(trees[1])}"
        lab("learn --tree-lambda 1 -c 0.1 a m", a=rows)
        lab(f"classify a m {name}")
    assert numbers("marked") == approx([0.3, -0.3]) == numbers("plain")  # 0.1 × (6 − 3)


def test_a_model_of_fifty_classes_passes_both_ways(lab, libsvm, monkeypatch):
    monkeypatch.setattr(schemes, "BLOCK_VALUES", 20_000)
    rows = enumerate(np.random.RandomState(0).normal(size=(150, 2)))
    lab("train -c 9 data ours", data="".join(f"{k % 50} 1:{x} 2:{y}\n" for k, (x, y) in rows))
    libsvm("svm-train -c 9 -e 1e-8 data theirs")
    for model in ("ours", "theirs"):
        lab(f"predict data {model} {model}.a")
        libsvm(f"svm-predict data {model} {model}.b")
    assert (
        len({Path(name).read_text() for name in ("ours.a", "ours.b", "theirs.a", "theirs.b")}) == 1
    )


@pytest.mark.parametrize(
    ("name", "scaled", "flags", "right", "expected"),
    [
        ("svmguide1", False, "", 2677, -1061.5289),
        ("svmguide1", True, "", 3846, -507.3070),
        ("svmguide1", True, "-c 2 -g 2", 3875, -595.5958),
        ("svmguide3", False, "", 1, None),
        ("svmguide3", True, "", 5, None),
        ("svmguide3", True, "-c 128 -g 0.125", 36, -36408.79),
        ("a1a", False, "", 25875, -673.0314),
    ],
)
def test_the_published_figures(lab, outside, name, scaled, flags, right, expected):
    train, test = outside / name, outside / f"{name}.t"
    if scaled:
        Path("train").write_text(lab(f"scale -l -1 -u 1 -s ranges {train}"))
        Path("test").write_text(lab(f"scale -r ranges {test}"))
        train, test = "train", "test"
    printed = lab(f"train {flags} {train} model")
    assert expected is None or objective(printed) == approx(expected, rel=1e-5)
    assert int(re.search(r"\((\d+)/", lab(f"predict {test} model out"))[1]) == approx(right, abs=1)


def test_svm_lights_own_example(lab, outside):
    printed = lab(f"learn -c 1 {outside / 'svmlight_example1_train.dat'}")
    assert objective(printed) == approx(-226.8838, rel=1e-5)
    assert "(586/600)" in lab(f"classify {outside / 'svmlight_example1_test.dat'} svm_model")


def test_a_wider_test_file_is_padded_with_zeros(lab):
    lab("learn -t 2 -g 0.5 -c 10 a m", a="-1 1:-1\n1 1:1\n1 1:3\n")
    lab("classify b m out", b="1 1:-1 2:5\n")
    assert numbers("out") == approx(0.296728, abs=1e-6)


def test_a_tie_goes_to_the_first_class_of_the_training_file(lab):
    rows = ["7", "7 1:4", "2 1:6 2:1", "2 1:5 2:5", "5 1:1 2:6", "5 1:-1 2:2"]
    for order in (rows, rows[2:] + rows[:2]):
        lab("train -t 0 -c 100 a m", a="\n".join(order))
        lab("predict b m out", b="0 1:3 2:4")
        assert Path("out").read_text() == f"{order[0][0]}\n"


def test_learn_has_svm_lights_defaults_and_tasks(lab):
    assert "Default C = 0.0625" in lab("learn a", a="-1 1:-3\n+1 1:3 2:4\n")  # mean norm 4
    lab("learn -t 1 -c 1 a")
    assert "degree 3\ngamma 1\ncoef0 1" in Path("svm_model").read_text()
    lab("learn -z p -c 0.1 a m", a="1 qid:1\n2 qid:1 1:1\n3 qid:1 1:3\n9 qid:2 1:-5\n")
    assert "100.00%" in lab("classify a m out")
    assert numbers("out") == approx([0, 1 / 3, 1, -5 / 3])
    lab("learn -z r -c 100 -w 0.5 a m", a="0\n3 1:2\n")
    lab("classify a m out")
    assert numbers("out") == approx([0.5, 2.5])
    lab("learn --sigmoid -c 1 a m", a="-1 1:-3\n1 1:3\n")
    lab("classify a m out")
    assert numbers("out") == approx([1 / 3, 2 / 3])


@pytest.mark.parametrize(
    "flags", ["-c 10", "-c 0.2 -w1 3", "-s 3 -p 0.3", "-s 1 -n 0.45", "-s 2 -n 0.3"]
)
def test_cross_validation_is_libsvms_and_writes_no_model(lab, libsvm, flags):
    def figures(printed):
        return [float(each) for each in re.findall(r"Cross Validation .* = ([\d.]+)", printed)]

    # With a fold for each row, LIBSVM's shuffle does not matter.
    ours = lab(f"train {flags} -v 40 a", a="".join(HEART.read_text().splitlines(True)[:40]))
    theirs = figures(libsvm(f"svm-train -q -e 1e-8 {flags} -v 40 a"))
    assert theirs and figures(ours) == approx(theirs, rel=1e-4)
    assert [file.name for file in Path().iterdir()] == ["a"]


def test_five_folds_score_below_the_training_rows(lab):
    assert 78 < float(re.search(r"Accuracy = (\S+)%", lab(f"train -v 5 {HEART}"))[1]) < 86


@pytest.mark.parametrize(
    ("line", "fits"),
    [
        ("train", ""),
        ("train -q", ""),
        ("train -s 3", ""),
        ("train -v 3", " of 3 fits"),
        ("train -q -s 3 -v 4", " of 4 fits"),
        ("train -b 1", " of 6 fits"),  # the machine, and the five folds behind its probabilities
        ("learn", ""),
        ("learn -z r", ""),
        ("learn -z p", ""),
        ("learn --sigmoid", " of 6 fits"),
    ],
)
def test_an_unconverged_fit_is_flagged_and_scaling_mends_it(lab, capsys, line, fits):
    def complaint(scale):
        X = scale * np.random.RandomState(0).uniform(-1, 1, (24, 2))
        Path("a").write_text("".join(f"{(-1) ** k} 1:{x} 2:{y}\n" for k, (x, y) in enumerate(X)))
        assert main([*line.split(), "-t", "0", "-c", "1", "a"]) == 0
        return capsys.readouterr().err

    # With K near 10¹⁸, and α at C since the labels are noise, rounding swamps f.
    assert re.fullmatch(
        rf"svm-lab: Not converged( in \d)?{fits}: .* Scale the features.*\n", complaint(1e9)
    )
    assert complaint(1) == ""


@pytest.mark.parametrize(
    ("line", "rows", "message"),
    [
        ("train -x 1 a m", "", "no flag “-x”"),
        ("train -c a m", "", "-c: “a” is not a finite number"),
        ("train a m -c", "", "-c needs a value"),
        ("train -s 2 -b 1 a m", "", "classification only"),
        ("train -s 1 -n 0.9 a m", "1 1:1\n2 1:2\n2 1:3\n2 1:4", "at most 0.5"),
        ("train -s 2 -n 0 a m", "1 1:1\n2 1:2", "nu must be above 0"),
        ("train -w7 0 a m", "7 1:1\n2 1:2", "class 7 has no weight"),
        ("train -t 4 a m", "1 1:1 2:0\n2 1:0 2:1", "Line 1: with a precomputed kernel"),
        ("train -t 4 a m", "1 0:1 1:1 2:0\n2 0:3 1:0 2:1", "Line 2: with a precomputed kernel"),
        ("train -t 4 a m", "1 0:1 1:1 2:0\n2 0:2 1:5 2:1", "must be symmetric"),
        ("train a m", "1 cost:2 1:1\n2 1:2", "only for `svm-lab learn`"),
        ("learn -b 0 a m", "", "through the origin, is not supported"),
        ("learn -i 1 a m", "", "removing inconsistent rows"),
        ("learn -a alphas a m", "", "file of alphas is not supported"),
        ("learn -t 5 a m", "", "SVM-light-TK"),
        ("learn -z r -j 2 a m", "", "-j is for classification only"),
        ("learn a m", "1 cost:-1 1:1\n-1 1:2", "Line 1: a cost cannot be negative"),
        ("learn a m", "1 |BT| (A b) |ET|", "--tree-lambda"),
        ("classify a a m", "SVM-light Version V6.02\n0 # kernel type", "SVM-light's own"),
        ("scale -s m -l 1 a", "1 1:1", "below its upper"),
        ("scale -s m -r a a", "1 1:1", "not both"),
        ("scale -s m a", "1 1:x", "Line 1"),
        ("scale -s a a", "1 1:1", "both an input and the output"),
        ("scale -r a a", "1 1:1", "no file of ranges"),
        ("scale a -y 1", "", "-y needs 2 values"),
        ("train -s 3 -b 1 a m", "", "classification only"),
        ("train -c -1 a m", "1 1:1\n2 1:2", "C must be a positive"),
        ("train a m", "1 1:1\n\n1 2:1 2:4", "a: Line 3: index 2 appears twice"),
        ("train a m", "1 1:1\n0.5 1:2", "Line 2: the label 0.5"),
        ("train a m", "1 1:1\n1 1:2", "two classes"),
        ("train a a", "1 1:1\n2 1:2", "both an input and the output"),
        ("train a no/m", "1 1:1\n2 1:2", "folder does not exist"),
        ("train nothing m", "", "Cannot read nothing"),
        ("train", "", "usage"),
        ("learn a m", "1 1:1\n0 1:2", "0 means unlabelled"),
        ("predict a a m", "1 1:1", "Line 1: “1” has no place"),
    ],
    ids=lambda value: value.replace("\n", "/"),
)
def test_a_mistake_is_named_and_no_file_is_lost(lab, line, rows, message):
    assert message in lab(line.replace(" ", " --force ", 1), fails=True, a=rows, m="precious")
    assert {file.name: file.read_text() for file in Path().iterdir()} == {
        "a": rows,
        "m": "precious",
    }


def test_long_work_shows_progress_only_on_a_terminal(lab, monkeypatch, capsys):
    clock = iter(range(10**6))
    monkeypatch.setattr(training.time, "monotonic", lambda: next(clock))
    for is_terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda answer=is_terminal: answer)
        main(["train", str(HEART)])
        assert ("KKT violation" in capsys.readouterr().err) == is_terminal


@pytest.mark.parametrize(("name", "expected"), [("classes", [7, 2, 5]), ("ranking", [0, 2, 1 / 3])])
def test_a_stored_model_still_predicts(lab, name, expected):
    lab(f"predict a {FROZEN / name}.model out", a="0\n0 1:6 2:1\n0 1:1 2:6\n")
    assert numbers("out") == approx(expected)


def test_a_damaged_model_is_refused_or_works():
    random, refused = np.random.RandomState(0), 0
    words = re.split(r"(\s)", (FROZEN / "classes.model").read_text())
    rows = svmlight.read("0 1:1\n0 9:2").X
    for _ in range(1500):
        damaged = list(words)
        damaged[random.randint(len(words))] = random.choice(
            ["", "0", "-1", "1e999", "x", "99999999999", "\n", "1:1"]
        )
        try:
            model = models.from_text(
                "".join(damaged[: random.choice([len(words), random.randint(len(words))])])
            )
            assert len(model.winners(model.values(rows))) == 2
        except InvalidInput:
            refused += 1
    assert 500 < refused < 1500
    with pytest.raises(InvalidInput, match="newer SVM Lab"):
        models.from_text("svm_lab_version 2\nSV\n")


@pytest.mark.parametrize(
    ("flags", "rows", "test", "expected", "usual_C"),
    [
        # Two points have α = 2 / ‖Φ(a) − Φ(b)‖², and by symmetry b = 0.
        ("-t 4 -g 1 -d 9", "1 1:3\n-1 2:5\n", "0 1:7\n0 1:1 2:1\n0", [1, 0, 0], 1),
        (
            "--string-lambda 0.5 --string-maxn 2",
            "# c\n+1 cat\n-1 car\n",
            "0 cat\n0 t #",
            [1, 0.25 / 0.328125],
            1 / 0.890625,
        ),
        (
            "--tree-lambda 1 --normalize",
            "1 (NP (D the) (N cat))\n-1 (NP (D the) (N dog))",
            "0 (N dog)",
            [-2 / 6**0.5],
            1,
        ),
    ],
    ids=["diffusion", "strings", "trees"],
)
def test_the_language_kernels_by_hand_and_from_a_stored_model(
    lab, request, flags, rows, test, expected, usual_C
):
    lab(f"learn -c 100 {flags} a m", a=rows)
    for model in ("m", FROZEN / f"{request.node.callspec.id}.model"):
        lab(f"classify b {model} out", b=test)
        assert np.atleast_1d(numbers("out")) == approx(expected, abs=1e-7)
    assert Path("m").read_text().startswith("svm_lab_version 1\n")
    assert f"Default C = {usual_C:.6g}\n" in lab(f"learn {flags} a m")  # 1 / K(x, x)


def test_a_bad_tree_is_named_by_line_and_position(lab):
    assert "Line 2: The bracket at position 1" in lab(
        "learn --tree-lambda 1 a", fails=True, a="1 (A b)\n-1 (A b"
    )
