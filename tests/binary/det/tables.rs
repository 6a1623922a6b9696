//! Headers, labels and totals of tables, for operations that take any shape.

use crate::support::Parlour;

#[test]
fn table_with_one_meaning_gives_expected_answer() {
    let parlour = Parlour::new();
    for (args, table, expected) in [
        ("rank", "0,1,2\n3,4,5\n6,7,8", "2"),
        ("rank", "0,1\n1,0", "2"),
        ("rank", "a 1 2\nb 3 4", "2"),
        ("rank", "0 1; 1 2; 2 4", "2"),
        ("rank", "⎡0 1⎤\n⎢1 2⎥\n⎣2 4⎦", "2"),
        ("rank", "a,b\n0,1\n1,2\n2,4", "2"),
        ("eval", "city,2019,2020\nOslo,1,2\nRome,3,4", "1, 2\n3, 4"),
        ("eval", "\"\",\"7\",\"3\"\n\"5\",1,2\n\"2\",3,4", "1, 2\n3, 4"),
        ("eval", "\"0\",\"1\"\n1,2\n3,4", "1, 2\n3, 4"),
        ("eval", "\"1\" 1 2\n\"2\" 3 4", "1, 2\n3, 4"),
        ("eval", ",,a,b\n0,0,1,2\n0,1,3,4", "1, 2\n3, 4"),
        ("eval", "#,a,b\n1,1,2\n2,3,4", "1, 2\n3, 4"),
        ("eval", ",\"net\nmass\",b\n\"first\n\nrow\",1,2\nsecond,3,4", "1, 2\n3, 4"),
        ("eval --no-labels", "time,a\n0,2\n1,4", "0, 2\n1, 4"),
        ("solve", "0 1 | 2\n1 1 | 3\n2 1 | 4", "x1 = 1\nx2 = 2"),
        ("solve --header", "Exercise 3\n0,1,2\n2,1,5\n1,-1,1", "x1 = 2\nx2 = 1"),
        ("solve", "No.,x,y,b\n1,2,1,5\n2,1,-1,1", "x = 2\ny = 1"),
        ("solve", "Equation\tx\ty\tb\nEq 1\t2\t1\t5\nEq 2\t1\t-1\t1", "x = 2\ny = 1"),
        ("eval", ",,0,1\n5,7,1,2\n5,8,3,4", "1, 2\n3, 4"),
        ("eval", ",Unnamed: 0,0,1\n0,0,1,2\n1,1,3,4", "1, 2\n3, 4"),
        ("eval", "\"\",\"g\",\"a\"\n\"1\",\"u\",5\n\"2\",\"v\",6", "5\n6"),
        ("eval", "  X1 X2  X3\n1  2  1  -8\n2  3  1 -11", "2, 1, -8\n3, 1, -11"),
        ("solve", "x2,x1,rhs\n1,0,5\n0,1,7", "x2 = 5\nx1 = 7"),
        ("solve", "x,y,b\n1,0,5\n2,1,17\n3,1,22", "x = 5\ny = 7"),
        ("solve", ",apples,\x1bc,total\nr,1,0,5\ns,0,1,7", "apples = 5\nx2 = 7"),
        ("solve", "x2,unit price,b\n1,0,5\n0,1,7", "x2 = 5\ny2 = 7"),
        ("solve", "p,p,b\n1,0,5\n0,1,7", "x1 = 5\nx2 = 7"),
        ("solve", "Linear equations here\n1 0 5\n0 1 7", "x1 = 5\nx2 = 7"),
        ("solve", r#"[{"q":1,"p":0,"b":5},{"q":0,"p":1,"b":7}]"#, "q = 5\np = 7"),
        ("solve", r#"{"columns":["q","p","b"],"data":[[1,0,5],[0,1,7]]}"#, "q = 5\np = 7"),
    ] {
        let result = parlour.run(&format!("matrix {args}"), table);
        assert_eq!(result.stdout.trim_end(), expected, "{table:?}: {}", result.stderr);
    }
}

#[test]
fn table_with_two_meanings_is_rejected_with_remedy() {
    let parlour = Parlour::new();
    for (args, table, remedy) in [
        ("matrix solve", "0,1,2\n2,1,5\n1,-1,1", "x1 = 2, x2 = 1: pass --header"),
        ("matrix solve --symbols", "0,1,2\nk,1,5\n1,-1,1", "pass --header"),
        ("matrix rank", "2 2\n1 2\n2 4", "gives 2: pass --no-header"),
        ("matrix rank", "2019,2020\n1,2\n2,4", "gives 1: pass --header"),
        ("matrix rref", "k 1 2\nk 3 4", "pass --symbols"),
        ("matrix rank", "0,2,4\n1,3,6\n2,5,10", "gives 1: pass --labels"),
        ("matrix rank", "time,a,b\n0,1,2\n5,2,4", "gives 2: pass --no-labels"),
        ("matrix rank", "pupil,a,b\n11,1,2\n12,2,4\n13,4,8", "gives 1: pass --labels"),
        ("matrix rank", "Product,1,2\nBolts,2,1\nNuts,6,3", "gives 1: pass --header"),
        ("matrix solve", "(1) 2 1 5\n(2) 1 -1 1", "x1 = 2, x2 = 1: pass --labels"),
        ("matrix solve", "x,y\n2,1,5\n1,-1,1", "x = 2, y = 1: pass --no-labels"),
        ("matrix solve", "b,x,y\n5,2,1\n1,1,-1", "must be last"),
        ("matrix solve", "x,y,b\n2,1,b1\n1,-1,b2", "--symbols"),
        ("matrix solve", r#"{"A":[[2,1],[1,-1]],"b":[5,1]}"#, "right-hand sides"),
        ("det", ",a,b,All\nr,2,1,3\ns,1,3,4\nAll,3,4,7", "gives 5: delete the totals"),
        ("det", "id,a,b\n1,1,2\n2,3,4\n3,5,7", "3 rows of 2"),
        ("det", "a,b\n0,1\n1,2\n3,4", "3 rows of 2"),
        ("det", "0,1; 1,2; 3,4", "3 rows of 2"),
    ] {
        let result = parlour.run(args, table);
        assert_eq!((result.status, result.stdout.as_str()), (Some(1), ""), "{table:?}");
        assert!(result.stderr.contains(remedy), "{table:?}: {}", result.stderr);
    }
}
