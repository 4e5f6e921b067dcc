"""Which columns of a table of numbers feed which inputs."""

import pytest

import gradient_core as gx
from gradient_core.files.project import parse_project, project_bytes
from gradient_core.training.datasets import with_files
from gradient_core.training.numeric_data import input_values, with_columns
from support import DATA, command_in_process

TABLES = DATA / "tables"
LINE, LOGIT = ((TABLES / f"{name}.grad").read_text("utf-8") for name in ("line", "logit"))
PENALISED = LINE.replace("J = ", "rate = 0.1\nJ = rate * w^2 + ")


@pytest.fixture
def fed(tmp_path):
    def lines_said(model, table, **options):
        (path := tmp_path / "rows.csv").write_text(table, "utf-8")
        document = with_files(gx.parse(model), [path], say=(said := []).append, **options)
        input_values(document, document.training.numeric)
        assert said[0] == "Read rows.csv as a table of numbers, UTF-8."
        return said[1]

    return lines_said


@pytest.mark.parametrize("name", ["id.csv", "named.csv"])
def test_a_line_is_learned_from_the_right_columns(name):
    values = gx.train(gx.parse(LINE), TABLES / name, rate=0.1, epochs=100).run().values
    assert (values["w"], values["b"]) == pytest.approx((3, 2), abs=0.01)


@pytest.mark.parametrize(
    ("model", "table", "said"),
    [
        (LINE, "id,x,target\n1,2,3", "x from x; y from target. Not used: id."),
        (LINE, "Y;size\n1;2", "x from size; y from Y."),
        (LINE, "patient_id,price,x\n1,2,3", "x from x; y from price. Not used: patient_id."),
        (LINE, "Unnamed: 0,size,label\n0,2,3", "x from size; y from label. Not used: Unnamed: 0."),
        (LINE, "x,day,y,notes\n1,2024-05-01,2,\n3,2024-05-02,4,late", "x from x; y from y."),
        (LINE, '"y" "x"\n"1" 5 6\n"2" 7 8', "x from x; y from y."),
        (LINE, "1,2\n3,4", "x from 1; y from 2."),
        (LINE, "# y,x\n1,2\n3,4", "x from x; y from y."),
        (LINE, "# Trial 3\n# y x\n\n1 2\n3 4", "x from x; y from y."),
        (LINE, "#,target,size\n1,2,7\n2,4,1", "x from size; y from target."),
        (LINE, "# my data\n1 2\n3 4", "x from 1; y from 2."),
        (LINE, "SN,size,y\n1,7,5\n2,1,3\n3,4,9", "x from size; y from y. Not used: SN."),
        (LINE, "x,y\n1,2\n2,3\n3,4", "x from x; y from y."),
        (LINE, "x,age,y\n1,NA,2\n3,40,4\n5,nan,6", "x from x; y from y. Not used: age."),
        (
            PENALISED,
            "x,y,age\n1,2,3",
            "x from x; y from y. Not used: age. Kept as written in the model: rate.",
        ),
        (LOGIT, "label,height,weight\n1,1.8,80", "x from height, weight; y from label."),
        (LOGIT, "name,x2,y,x1\nann,1.8,1,80", "x from x1, x2; y from y."),
        (PENALISED, "x,y\n1,2", "x from x; y from y. Kept as written in the model: rate."),
    ],
)
def test_headings_that_settle_it(fed, model, table, said):
    assert fed(model, table) == f"Columns: {said}"


@pytest.mark.parametrize(
    ("model", "table"),
    [
        (LINE, "price,size\n1,2"),
        (LINE, "id,y\n1,2"),
        (LINE, "id,x\n1,2"),
        (LINE, "x,a,b\n1,2,3"),
        (LINE, "a,b,y\n1,2,3"),
        (LINE, "1,2,3\n2,3,4"),
        ("y = 0\n" + LINE.replace("y = 0\n", ""), "1,2\n3,4"),
        (LOGIT, "sick,height,weight\n1,1.8,80"),
        (LINE.replace("w * x", "w * x + z").replace("y = 0", "z = 0\ny = 0"), "x,y,age\n1,2,3"),
        (LINE, "# price,size\n1,2"),
        (LINE, "#,target\n1,5\n2,3"),
        (LINE, "Roll No,y\n1,5\n2,3\n3,9"),
        (LINE, "x,customerid\n5,101\n3,102\n9,103"),
    ],
)
def test_headings_that_leave_a_doubt_are_refused(fed, model, table):
    with pytest.raises(gx.InputError, match=r"say which of the columns .* --map"):
        fed(model, table)


def test_a_mapping_is_completed_only_by_name(fed):
    assert fed(LINE, "a,b,y\n1,2,3", mapping={"x": "b"}).startswith("Columns: x from b; y from y.")
    assert fed(LINE, "a\n1", mapping={"x": "a", "y": ""}).endswith("in the model: y.")
    with pytest.raises(gx.InputError, match="say which"):
        fed(LINE, "a,b\n1,2", mapping={"x": "a"})
    with pytest.raises(gx.InputError, match="w is not an input"):
        fed(LINE, "a,b\n1,2", mapping={"w": "a"})


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ((TABLES / "na-first.csv").read_text("utf-8"), "line 2: “NA” in column 4"),
        ("name,x1,x2,y\nann,1,2,yes\nbob,1,2,0", "line 2: “yes”"),
        ("x1,x2,y\nNA,NA,NA\n1,2,0", "line 2: “NA”"),
        ("name,x1,x2,y\nann,1,2,\nbob,1,2,0", "line 2: this row has no number under y"),
        ("x1,x2,y\n\n1,2,0\n1,nan,0", "line 4: column x2 holds NaN"),
        ("id,x1,x2,y\n1,1,2,\n2,1,2,", "column y holds no numbers"),
        ("x1,x2,age,label\n1,2,1,yes\n1,2,0,no", "column label holds no numbers"),
        ("name,x1,x2,y\na,1,2,0\nb,1,2,1\nTotal,2,4,1", 'line 4: the row "Total"'),
        ("1,1.8,80\n0,1.6,55", "between 0 and 1, but column 3 holds 80"),
    ],
)
def test_a_bad_cell_is_named(fed, table, message):
    with pytest.raises(gx.InputError, match=message):
        fed(LOGIT, table)


def test_train_prints_how_the_table_was_read(tmp_path):
    (table := tmp_path / "rows.csv").write_text("id;größe;y\n1;2;3\n", "cp850")
    arguments = ["--corpus", table, "--out", tmp_path / "a.gxp", "--encoding", "cp850"]
    done = command_in_process("train", TABLES / "line.grad", *arguments, "--epochs", 1)
    assert "Read rows.csv as a table of numbers, cp850." in done.stderr
    assert "Columns: x from größe; y from y. Not used: id." in done.stderr


def test_a_column_with_a_gap_is_refused_only_once_it_is_used(tmp_path):
    (path := tmp_path / "rows.csv").write_text("a,age,b\n1,NA,2\n3,40,4\n")
    trained = gx.train(gx.parse(LINE), path, columns={"x": "a", "y": "b"}, epochs=1)
    changed = with_columns(parse_project(project_bytes(trained)), "x", "age")
    with pytest.raises(gx.InputError, match="column age holds NaN"):
        input_values(changed, changed.training.numeric)
