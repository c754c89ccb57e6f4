//! `.xlsx` and `.ods` workbooks.

use std::io::{Cursor, Write};

use candycorn::{Entry, ErrorKind, Maze, Reader};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::formats::{answers, only, survives_damage};

fn archive(members: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        let method = if text.len() > 1 << 20 {
            CompressionMethod::Deflated
        } else {
            CompressionMethod::Stored
        };
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook of named sheets, each with the XML of its rows.
fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    let (mut members, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (number, (name, rows)) in (1..).zip(sheets) {
        let state = if *name == "Hidden" { "hidden" } else { "visible" };
        let (rows, merged) = rows.split_at(rows.find("<mergeCells").unwrap_or(rows.len()));
        let path = format!("worksheets/sheet{number}.xml");
        names += &format!(
            r#"<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>"#
        );
        links +=
            &format!(r#"<Relationship Id="r{number}" Type="{LINK}/worksheet" Target="{path}"/>"#);
        members.push((
            format!("xl/{path}"),
            format!("<worksheet><sheetData>{rows}</sheetData>{merged}</worksheet>"),
        ));
    }
    const LINK: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let root =
        format!(r#"<Relationship Id="r" Type="{LINK}/officeDocument" Target="xl/workbook.xml"/>"#);
    let fills = ["FF1E5C1E", "FF00FF00", "FFFF0000"].map(|it| {
        format!(
            r#"<fill><patternFill patternType="solid"><fgColor rgb="{it}"/></patternFill></fill>"#
        )
    });
    let styles =
        [0, 0, 1, 2, 3].map(|fill| format!(r#"<xf fillId="{fill}" applyFill="1"/>"#)).concat();
    let styles = format!(
        "<styleSheet><fills><fill><patternFill/></fill>{}</fills><cellXfs>{styles}</cellXfs></styleSheet>",
        fills.concat()
    );
    members.extend([
        ("xl/styles.xml".into(), styles),
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{LINK}"><sheets>{names}</sheets></workbook>"#),
        ),
    ]);
    archive(&members)
}

/// Rows from the cell C2 on. A blank is an empty cell, and a digit a number. `h`, `g` and `r` are
/// the fills of a hedge, green and red, and `n` is a note.
fn xlsx_rows(text: &str) -> String {
    let row = |(number, line): (u32, &str)| {
        let cell = |(column, c): (char, char)| match c {
            ' ' => format!(r#"<c r="{column}{number}" s="1"/>"#),
            'h' | 'g' | 'r' => {
                format!(r#"<c r="{column}{number}" s="{}"/>"#, 2 + "hgr".find(c).unwrap())
            }
            'n' => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>mow here</t></is></c>"#),
            '0'..='9' => format!(r#"<c r="{column}{number}"><v>{c}</v></c>"#),
            _ => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{c}</t></is></c>"#),
        };
        format!(
            r#"<row r="{number}">{}</row>"#,
            ('C'..).zip(line.chars()).map(cell).collect::<String>()
        )
    };
    (2..).zip(text.lines()).map(row).collect()
}

fn ods(rows: &str) -> Vec<u8> {
    const DARK: &str = "#222222";
    let content = format!(
        r#"<office:document-content><style:style style:name="dark"><style:table-cell-properties fo:background-color="{DARK}"/></style:style><office:body><office:spreadsheet><table:table table:name="Sheet1">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    archive(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), content),
    ])
}

/// A row that is there `times` times, of runs of cells: each a value and its length.
fn ods_row(times: usize, runs: &[(u8, usize)]) -> String {
    let cell = |(value, length): &(u8, usize)| {
        format!(
            r#"<table:table-cell table:number-columns-repeated="{length}" office:value-type="float" office:value="{value}"/>"#
        )
    };
    let cells: String = runs.iter().map(cell).collect();
    format!(r#"<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>"#)
}

#[test]
fn each_sheet_is_a_maze_from_its_values() {
    let notes =
        r#"<row r="1"><c r="A1" t="inlineStr"><is><t>Drafts for the fair</t></is></c></row>"#;
    let bytes = xlsx(&[
        ("Sheet1", xlsx_rows("1011\n1001\n1101")),
        ("Notes", notes.to_owned()),
        ("South field", xlsx_rows("xSxxx\nx   x\nx xEx")),
    ]);
    let entries: Vec<Entry> = Reader::new(&bytes[..]).map(Result::unwrap).collect();
    assert_eq!(answers(&entries), "4 4 4;5 7 5");
    assert_eq!(entries.iter().map(Entry::name).collect::<Vec<_>>(), [None, Some("South field")]);
}

#[test]
fn repeated_rows_and_cells_are_spelt_out() {
    let entry = only(ods(&ods_row(4, &[(1, 2), (0, 1), (1, 3)])));
    assert_eq!((entry.layout().width(), &*answers(&[entry])), (6, "4 4 4"));
}

#[test]
fn fills_merged_cells_and_notes_are_read_as_they_look() {
    let expected: Maze = "#######\n#S..#E#\n###.#.#\n#.....#\n#######".parse().unwrap();
    let merged = r#"<mergeCells><mergeCell ref="C4:E4"/><mergeCell ref="G3:G4"/></mergeCells>"#;
    for rows in [
        xlsx_rows("hhhhhhh\nhS  hEh\nhhh h h\nh     h\nhhhhhhh"),
        xlsx_rows("n\n\nhhhhhhh  hn\nhg  hrh  gn\nhhh h h  rn\nh     h\nhhhhhhh"),
        xlsx_rows("#######\n#S  #E#n\n### # #\n#     #  n7\n#######\n\nn"),
        xlsx_rows("#######\n#S  #E#\n#     #\n#     #\n#######") + merged,
    ] {
        assert_eq!(only(xlsx(&[("Sheet1", rows.clone())])).maze().unwrap(), &expected, "{rows}");
    }
    let (dark, covered) =
        (r#"<table:table-cell table:style-name="dark""#, "<table:covered-table-cell/>");
    let row = |left: &str| {
        format!("<table:table-row>{left}<table:table-cell/>{dark}/></table:table-row>")
    };
    let rows = row(&format!(r#"{dark} table:number-rows-spanned="4"/>"#)) + &row(covered).repeat(3);
    assert_eq!(answers(&[only(ods(&rows))]), "4 4 4");
}

#[test]
fn a_hidden_sheet_is_passed_over_with_a_note() {
    let entry =
        only(xlsx(&[("Hidden", xlsx_rows("xSx\nxEx")), ("Sheet2", xlsx_rows("1011\n1001\n1101"))]));
    assert!(entry.warnings()[0].text().contains("\"Hidden\"") && entry.layout().width() == 4);
}

#[test]
fn a_sheet_without_walls_is_told_how_to_draw_them() {
    let bytes = xlsx(&[("Sheet1", xlsx_rows("S  \n   \n  E"))]);
    let error = Reader::new(&bytes[..]).next().unwrap().unwrap_err();
    assert!(error.advice().unwrap().text().contains("with a symbol"), "{error}");
}

#[test]
fn a_workbook_that_would_grow_past_the_limits_is_refused() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    for bytes in [
        xlsx(&[("Sheet1", xlsx_rows("1") + far)]),
        xlsx(&[("Sheet1", " ".repeat(129 << 20))]),
        ods(&ods_row(1_000_000, &[(1, 16_000)])),
    ] {
        let error = Reader::new(&bytes[..]).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}

#[test]
fn damaged_workbooks_do_no_harm() {
    survives_damage(&xlsx(&[("Sheet1", xlsx_rows("1S1\n1E1"))]), 2000);
    survives_damage(&ods(&ods_row(2, &[(1, 1), (0, 1), (1, 1)])), 2000);
}

/// The checksums catch damage to the archive, so this damages the XML before it is packed.
#[test]
fn damaged_sheets_do_no_harm() {
    let (rng, mut refused) = (&mut crate::rng::Rng::new(1), 0);
    for _ in 0..1500 {
        let mut damaged = |text: String| {
            let (mut bytes, like) = (text.clone().into_bytes(), rng.pick(text.as_bytes()));
            let at = rng.between(0, bytes.len() - 1);
            bytes.splice(
                at..=at,
                rng.pick(&[&[like][..], b"", b"0", b"99999999999", b"ZZZZZZZZ"]).to_vec(),
            );
            String::from_utf8(bytes).unwrap()
        };
        let rows = damaged(xlsx_rows("1S1\n1E1"));
        for bytes in [xlsx(&[("A", rows)]), ods(&damaged(ods_row(2, &[(1, 1), (0, 1), (1, 1)])))] {
            refused += Reader::new(&bytes[..]).filter(Result::is_err).count();
        }
    }
    assert!(refused > 0);
}
