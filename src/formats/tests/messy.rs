//! Each kind of mess, crossed with each text format.

use super::*;

pub const CLEAN: [&str; 7] = [
    "#N Café\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "!Name: Café\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Name: Café\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n#D Name: Café\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (test)\n#N Café\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#N Café\n[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
    "#N Café\nxq4_456\n",
];

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn a_mess_gives_the_same_board_as_a_clean_file() {
    for clean in CLEAN {
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\r"),
            format!("{{{{Viewer|text={clean}}}}}"),
            clean.replace('\n', "\r\r\n"),
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', "\t"),
            clean.trim_end().into(),
            clean.to_ascii_uppercase(),
            clean.to_ascii_lowercase(),
            format!("\u{feff}{clean}\u{1a}"),
            format!("\n\n{clean}\n\nok\n"),
            format!("ï»¿{clean}"),
            format!("bob: {clean}"),
            format!("<h1>[M2] at x=1, y=2 and so on</h1><pre>{clean}</pre>"),
            each_line(clean, |line| format!("    {line}  ")),
            each_line(clean, |line| format!("\u{200b}\t{line}")),
            each_line(clean, |line| format!("> > {line}")),
            each_line(clean, |line| format!("`{line}`")),
            format!(
                "My first glider, found on 2026-01-05\n=====\n\n{clean}\nThanks for looking!\n-- \nSent from my phone"
            ),
            format!("Look:\n```rle\n{clean}```\nNice, no?"),
            format!("[quote=\"someone\"]Try this: \n[code]{}[/code][/quote]\nWow.", clean.trim_end()),
            format!(
                "<html><body><p>A glider</p><pre class=\"x\">{}</pre></body></html>",
                clean.replace(' ', "&nbsp;").replace('\n', "<br>")
            ),
            format!("<div>\n{}</div>", clean.replace('\n', "<br />\n").replace('$', "&#36;")),
            format!("<pre>{}", clean.replace('é', "&eacute;").replace(' ', "&NBSP;").replace('*', "&ast;")),
            clean.replace('*', "\\*").replace("Café", &format!("Café{}", " ".repeat(200_000))),
        ];
        let encoded = [
            utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
            gzipped(clean.as_bytes()),
            [gzipped(&clean.as_bytes()[..9]), gzipped(&clean.as_bytes()[9..]), vec![0; 7]].concat(),
        ];
        let wanted = parsed(clean);
        assert_eq!(wanted.body().population(), 5);
        for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
            let file = parsed(&bytes);
            let text = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
            assert_eq!((placed(&file), file.grid), (placed(&wanted), wanted.grid), "{text:?}");
            assert_eq!(file.rule.clone().unwrap_or(Rule::LIFE), Rule::LIFE, "{text:?}");
            assert_eq!(file.comments.name().map(str::to_lowercase).as_deref(), Some("café"), "{text:?}");
        }
    }
}

#[test]
fn a_glider_is_a_glider_however_it_is_spelled() {
    for text in [
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "#N Glider #C from a chat x = 3, y = 3, rule = B3/S23 bo$2bo$3o! Enjoy",
        "Code: Select all x=3,y=3 bo$2bo$3o!",
        "\"x = 3, y = 3,\nrule = B3 / S23\nbo$2bo$3o!\"",
        "x = 3; y = 3; rule = Conway's Life\nbo$2bo$3o!",
        "#P 10 20\nx = 3, y = 3\nbo$2bo$3o!",
        "#Life is fun\nx = 3, y = 3\nbo$2bo$3o!",
        "#C x = 1, y = 1 o! is too small\nx = 3, y = 3\nbo$2bo$3o!",
        "  X=3,Y=3,Rule=b3/s23, color = red\n  bo$2b\n#C aside\n o$03o",
        "x = 0, y = 0\n.A$2.x$3\no!",
        "bo$2bo$3o",
        "Glider: bo$2bo$\n3o!",
        "x = 3, y = 3, rule = B3 S23 (Life)\nbo$2bo$3o!",
        "#CXRLE Pos=0,0 Colour=3\nbo$2bo$3o!",
        "p = \"\"\".O.\n..O\nOOO",
        "#\n# Glider\n#\n.A.\n..A\nAAA",
        "See [[1]] for more.\n.0.\n..0\n000",
        "!a<br>O\n.O.\n..O\nOOO",
        "#Life 1.05\n#D a long comment\nthat wraps\n#P 0 0\n.*\n..*\n***",
        "[0,1,0]\n[0,0,1]\n[1,1,1]",
        "BO$2BO$3O!",
        "A glider:\nbo$2bo$3o!",
        "#C no header\nbo\n$2bo$3o!",
        ".O\n..O\nOOO",
        "Glider\n------\n.*.\n..*\n***",
        "!\n.o\n..o\nooo",
        "!counts\n.O\n2.O\n3O",
        ".#.\n..#\n###",
        ". X .\n. . X\nX X X",
        "   *\n    *\n  ***",
        "-@-\n--@\n@@@",
        "_x\n__x\nxxx",
        "010\n001\n111",
        "0, 1, 0\n0, 0, 1\n1, 1, 1",
        "□■□\n□□■\n■■■",
        "bo\nbbo\nooo",
        "#P 0 0\n.*\n..*\n***",
        "#Life 1.05\n#P\n.*\n..*\n***",
        "#Life 1.06\n#P 0 0\n.*\n..*\n***",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "#Life 1.06\n +1\t0\n2, 1\n0 2\n1 2\n2 2\n2 2",
        "board = [[False, True, False], [False, False, True], [True, True, True],]",
        "{\"board\": [\n [\n  \"0\", 1.0, 0],\n [0 0 1],\n [1,1,1]]}",
        "See https://catagolue.example/object/xq4_456/b3s23.",
    ] {
        let file = parsed(text);
        assert_eq!(file.body(), GLIDER.into_iter().collect(), "{text:?}");
        assert_eq!(file.rule.clone().unwrap_or(Rule::LIFE), Rule::LIFE, "{text:?}");
    }
}

#[test]
fn lines_and_comments_may_be_of_any_length() {
    let far = 700_000;
    let rle = format!("{}x = 0, y = 0\n{}o!", "#C chatter\n".repeat(far / 5), "b".repeat(far));
    let matrix = format!("[[{}1]]", "0,".repeat(far));
    for text in [
        rle,
        format!("!\n{}O", ".".repeat(far)),
        format!("#Life 1.05\n{}*", ".".repeat(far)),
        format!("{}O", ".".repeat(far)),
        format!("{}o!", "b".repeat(far)),
        format!("x = 0, y = 0, rule = /2/3 {}A!", ".".repeat(far)),
        matrix,
    ] {
        assert_eq!(parsed(text).body(), [(far as i64, 0)].into_iter().collect());
    }
    assert_eq!(parsed(format!("Title\n{}!", "2o$\n".repeat(100_000))).body().population(), 200_000);
    assert_eq!(
        parsed(format!("{}1\n", format!("{}\n", "0".repeat(40_000)).repeat(9))).body().population(),
        1
    );
}
