//! The forms that an exact-cover problem is read in.

use std::io::Cursor;

use xdoku::cover::{Search, TextProblem};
use xdoku::format::{ReadError, read_problem};
use xdoku_files::ProblemFormat;

fn read(bytes: impl Into<Vec<u8>>, format: Option<ProblemFormat>) -> Result<TextProblem, ReadError> {
    read_problem(Cursor::new(bytes.into()), format)
}

/// The text of each option in the problem's only solution.
fn solved(text: &TextProblem) -> String {
    let [solution] = &Search::new(text.problem()).solutions().collect::<Vec<_>>()[..] else {
        panic!("{text:?}")
    };
    solution
        .iter()
        .map(|&option| String::from_utf8_lossy(text.option_text(option)))
        .collect::<Vec<_>>()
        .join("|")
}

#[test]
fn every_form_is_recognised() {
    for (text, expected) in [
        ("1 0 1\n0 1 0\n1 1 0\n", "1 3|2"),
        ("\u{FEFF}1,0,1\r\n0, 1, 0\r\n\r\n1,1,0", "1 3|2"),
        ("101\n010\n110\n", "1 3|2"),
        ("# saved\n1.0e+00\t0.0e+00\t1.0e+00\n0.0\t1.0\t0.0\n", "1 3|2"),
        ("True;False;True\nFalse;True;False\n", "1 3|2"),
        ("3\n1 0 1\n0 1 0\n", "1 3|2"),
        ("2 3\n101\n010\n", "1 3|2"),
        ("1 0\n0 1\n", "1|2"),
        ("2 2\n1 0\n0 1\n", "1|2"),
        ("[[1 0 1]\n [0 1 0]]\n", "1 3|2"),
        ("a b c\n1 0 1\n0 1 0\n", "a c|b"),
        ("0,1,2\n1,0,1\n0,1,0\n", "0 2|1"),
        (",0,1,2\n0,1,0,1\n1,0,1,0\n", "0|1"),
        ("set,a,b,c\nX,1,0,1\n\"Y, or Z\",0,1,0\n", "X|\"Y, or Z\""),
        ("\"a\" \"b\"\n\"X\" 1 0\n\"Y\" 0 1\n", "X|Y"),
        ("id,A,B\n0,1,0\n1,0,1\n", "0|1"),
        ("row,col,box\n1,0,0\n0,1,1\n", "row|col box"),
        ("piece,A,B\n7,1,0\n8,0,1\n9,0,0\n", "7|8"),
        ("   A  B\n0  1  0\n1  0  1\n", "0|1"),
        (",A,B\n#1,1,1\nx,1,0\n", "#1"),
        ("#,a,b\n0,1,0\n1,0,1\n", "0|1"),
        ("#,a,b\n1,1,0\n2,0,1\n3,0,0\n", "1|2"),
        ("id,a,b\nx,1,0\ny,0,1\n# z,1,1\n", "x|y"),
        ("sep=;\n% saved\n1E+00;0E+00\n0;1\n", "1|2"),
        ("[[1,0,1],[0,1,0],[1,1,0]]", "1 3|2"),
        ("[true, false, true]\n[false, true, false]\n", "1 3|2"),
        ("[\n  [\"a\", \"c\"],\n  [\"b b\"],\n  [\"a\", \"b b\"]\n]", "a c|\"b b\""),
        ("[[0, 2], [1], [0, 1.0]]", "0 2|1"),
        ("[[0], [1], [0, 1, 2]]", "0 1 2"),
        ("[[[0, 0], [0, 2]], [[0, 1]]]", "[0,0] [0,2]|[0,1]"),
        ("[0,0] [0,1]\n[0,0]\n[0,1]\n", "[0,0]|[0,1]"),
        ("0 1\n0\n1\n", "0|1"),
        ("// two\na b // items\n//one\na // b\nb\n", "a|b"),
        ("a //b\n//b\na\n", "//b|a"),
        ("// saved\n1 0\n0 1\n", "1|2"),
        ("{\"Z\": [1, 2], \"A b\": [3], \"C\": [2, 3]}", "Z|\"A b\""),
        ("a,b,\n1,0,\n0,1,\n", "a|b"),
        ("a,b\n1,0,\n,,\n0,1,\n,,\n", "a|b"),
        ("1;0;;\n;;;\n0;1;;\n", "1|2"),
        ("0,1\nTrue,False\nFalse,True\n", "0|1"),
        ("0,1\n1.0,0.0\n0.0,1.0\n", "0|1"),
    ] {
        assert_eq!(
            solved(&read(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"))),
            expected,
            "{text:?}"
        );
    }
    assert_eq!(solved(&read("# sets\na c\nb\na b\n", Some(ProblemFormat::Sets)).unwrap()), "a c|b");
    assert_eq!(read("a\na,b\n", Some(ProblemFormat::Sets)).unwrap_err().line(), Some(2));
    assert_eq!(solved(&read("[[1], [0]]", Some(ProblemFormat::Sets)).unwrap()), "1|0");
    assert_eq!(solved(&read("1 0\n0 1\n", Some(ProblemFormat::Dlx)).unwrap()), "0 1");
}

#[test]
fn what_is_not_a_problem_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("a b c\n", None, "no options"),
        ("A,B\n#N/A,1\n1,0\n0,1\n", Some(2), "only 0 and 1"),
        ("A,B\n1,0\n2,1\n0,1\n", Some(3), "only 0 and 1"),
        ("2|a 2|b\n1 1\n1 1\n", Some(1), "only Knuth's text"),
        ("4 1\n0 1 1 1\n", Some(1), "the rows or the secondary columns"),
        ("A,0,1\nB,1,0\nC,1,1\n", Some(1), "a header or a labelled row"),
        ("row,col\n0,1\n1,0\n", Some(1), "an item or the rows' labels"),
        ("3 2\n1 0\n0 1\n", Some(1), "given as 3 by 2"),
        ("A,B,C\n,,1\n1,1,\n", Some(2), "a cell is empty"),
        ("%%MatrixMarket matrix coordinate\n%\n", Some(1), "Matrix Market"),
        ("a b\nb c\n", Some(2), "the first line must list every item"),
        ("[]", Some(1), "no options"),
        ("1 0 1\n0 1\n1 1 0\n", Some(2), "length is 2"),
        ("1 0 2\n0 1 0\n", Some(1), "2: a matrix has only 0 and 1"),
        ("1,0,1\n0,,1\n", Some(2), "a cell is empty"),
        ("a,b,a\n1,0,1\n", Some(1), "two columns"),
        ("4\n1 0 1\n0 1 0\n", Some(1), "only 0 and 1"),
        ("[[1,0,1],\n [0,1]]", Some(2), "option 2: the row's length is 2"),
        ("[[\"a\"],\n[\"b\", \"b\"]]", Some(2), "option 2: b: the item is in the option twice"),
        ("[[\"a\", null]]", Some(1), "no name"),
        ("[[[1,0],[0,0]],[[0,1],[1,1]]]", Some(1), "more than two dimensions"),
        ("{\"A\": 1}", Some(1), "a list of lists"),
        ("{\"A\": [1], \"B\": [2], \"A\": [3]}", Some(1), "two sets have this name"),
        ("{\"A\": [0, 1], \"B\": [1, 0]}", Some(1), "rows, columns or sets"),
        ("0,1\n1,0\n0,1\n", Some(1), "a header or a row"),
        ("a,b,\n1,0,1\n0,1,0\n", Some(1), "a column has no name"),
        ("# a,b,cost\n1,0,1\n0,1,0\n", Some(1), "an item or the costs"),
        ("[[\"a\", \"b\"], [1, 0], [0, 1]]", Some(1), "a header or a set"),
        ("{\"universe\": [1, 2], \"sets\": [[1], [2]]}", Some(1), "describe the problem"),
        ("a,Cost (USD)\n1,0\n0,1\n", Some(1), "an item or the costs"),
        ("a,cost\n1,0\n0,1\n", Some(1), "an item or the costs"),
        ("a,b,cost\n1,0,3\n0,1,\n", Some(3), "a cost must be a number"),
        ("a\na |nan\n", Some(2), "a cost must be a number"),
        ("3 2\n10 2 1 2\n20 2 3 4\n", Some(3), "from 1 to 3"),
        ("3 3\n10 2 1 2\n20 2 3 2\n", Some(3), "ends before"),
        ("[[1,0,1],\n[0,1", Some(2), "bad JSON"),
        ("5 6\na b c d e\n", Some(2), "not declared"),
    ] {
        let error = read(text, None).expect_err(text);
        assert_eq!(error.line(), line, "{text:?} gave {error:?}");
        assert!(error.to_string().contains(cause), "{text:?} gave {error:?}");
    }
}

#[test]
fn costs_come_from_bars_a_column_or_an_or_library_file() {
    for (text, covers, costs) in [
        ("a b\na |7\nb |1 |1.5\na b\n", 2, [7.0, 2.5, 0.0]),
        ("Cost (USD),a,b\n5,1,0\n7,0,1\n20,1,1\n", 2, [5.0, 7.0, 20.0]),
        ("a,b,unit_price\n1,0,5\n0,1,7\n1,1,20\n", 2, [5.0, 7.0, 20.0]),
        ("# a,b,cost\n1,0,5\n0,1,7\n1,1,20\n", 2, [5.0, 7.0, 20.0]),
        ("a,b,cost\n1,0,7\n0,1,2.5\n1,1,0\n", 2, [7.0, 2.5, 0.0]),
        ("Cost,a,b\n7,1,0\n-2,0,1\n3,1,1\n", 2, [7.0, -2.0, 3.0]),
        ("0,1,cost\n1,0,7\n0,1,2\n1,1,3\n", 2, [7.0, 2.0, 3.0]),
        ("name,cost,a,b\n#1,+1,1,0\ny,0,0,1\nz,1,1,1\n", 2, [1.0, 0.0, 1.0]),
        ("2 3\n7 1 1\n20 1\n2 30 2 1 2\n", 2, [7.0, 20.0, 30.0]),
        ("2 3\n7 20 30\n2 1 3\n2 2 3\n", 5, [7.0, 20.0, 30.0]),
    ] {
        let problem = read(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(problem.costs(), Some(&costs[..]), "{text:?}");
        assert_eq!(Search::new(problem.problem()).solutions().count(), covers, "{text:?}");
    }
    assert_eq!(read("a\na\n", None).unwrap().costs(), None);
}

#[cfg(feature = "numpy")]
#[test]
fn a_numpy_array_is_a_matrix_in_either_order() {
    let array = |header: &str, cells: &[u8]| {
        [
            b"\x93NUMPY\x01\x00\x76\x00",
            format!("{{{header}}}{:1$}\n", "", 115 - header.len()).as_bytes(),
            cells,
        ]
        .concat()
    };
    let rows = "'descr': '|u1', 'fortran_order': False, 'shape': (2, 3)";
    let columns = "'descr': '|b1', 'fortran_order': True, 'shape': (2, 3)";
    assert_eq!(solved(&read(array(rows, &[1, 0, 1, 0, 1, 0]), None).unwrap()), "1 3|2");
    assert_eq!(solved(&read(array(columns, &[1, 0, 1, 0, 0, 1]), None).unwrap()), "1 2|3");
    assert_eq!(read(array(rows, &[1, 0, 1, 0, 7, 0]), None).unwrap_err().line(), Some(2));
    assert!(read(array(rows, &[1, 0, 1, 0]), None).is_err());
}
