//! What a container may claim of memory and disk, and damage where no output looks.

use std::io::{Cursor, Write};

use crate::common::*;
use parquet::data_type::{ByteArrayType, Int32Type};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use xdoku::format::{ReadOptions, Reader};
use xdoku_files::ReadErrorKind;
use zip::write::{SimpleFileOptions, ZipWriter};

fn assert_too_large(bytes: Vec<u8>, limit: &str) {
    let read = Reader::from_bytes(bytes, &ReadOptions::default()).and_then(|reader| reader.for_each(|_| ()));
    let error = read.unwrap_err();
    assert!(error.kind() == ReadErrorKind::TooLarge && error.to_string().contains(limit), "{error}");
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A file with more rows than a plan looks at, and the start of its last page, which is not of the puzzles' column.
fn parquet_with_last_page() -> (Vec<u8>, usize) {
    let schema =
        parse_message_type("message set { required binary puzzle (STRING); required int32 id; }").unwrap();
    let mut file = SerializedFileWriter::new(Vec::new(), schema.into(), Default::default()).unwrap();
    let mut page = 0;
    for rows in [5000, 10] {
        let mut group = file.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&vec![PUZZLE.into(); rows], None, None).unwrap();
        column.close().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<Int32Type>().write_batch(&Vec::from_iter(0..rows as i32), None, None).unwrap();
        column.close().unwrap();
        page = group.close().unwrap().column(1).data_page_offset() as usize;
    }
    (file.into_inner().unwrap(), page)
}

#[test]
fn an_array_is_refused_by_its_header() {
    let array = |is_fortran: &str, shape: &str| {
        let fields = format!("{{'descr': '|u1', 'fortran_order': {is_fortran}, 'shape': ({shape}), }}");
        [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{fields:117}\n").as_bytes()].concat()
    };
    assert_too_large(array("False", "2, 1048577"), "1 MiB");
    assert_too_large(array("True", "300000000, 81"), "16 GiB");
}

#[test]
fn an_archive_inside_an_archive_is_refused() {
    let once = zipped(&[("puzzles.txt", PUZZLE.as_bytes())]);
    assert_eq!(read(once.clone()), [PUZZLE]);
    assert_too_large(zipped(&[("inner.zip", &once)]), "unpack the outer one");
}

#[test]
fn a_workbook_is_refused_before_it_is_unpacked() {
    let mut book = zipped(&[("xl/workbook.xml", b"<workbook/>")]);
    let entry = book.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    book[entry + 24..][..4].copy_from_slice(&(257_u32 << 20).to_le_bytes());
    assert_too_large(book, "256 MiB");

    let content = br#"<table:table><table:table-row table:number-rows-repeated="1000000"><table:table-cell
        office:value-type="float" office:value="1" table:number-columns-repeated="17"/></table:table-row></table:table>"#;
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    assert_too_large(zipped(&[("mimetype", kind), ("content.xml", content)]), "16 million cells");
}

#[test]
fn a_huge_or_damaged_page_of_parquet_is_an_error_only_if_its_column_is_needed() {
    let (whole, page) = parquet_with_last_page();
    let mut with_fields = ReadOptions::default();
    with_fields.keep_fields = true;
    // The first has the page's type, and an unpacked size of almost 2 GiB.
    for (start, cause) in [(b"\x15\x00\x15\xFE\xFF\xFF\xFF\x0F", "256 MiB"), (&[0xFF; 8], "damaged")] {
        let mut damaged = whole.clone();
        damaged[page..][..8].copy_from_slice(start);
        assert_eq!(read(damaged.clone()), [PUZZLE; 5010]);
        let found = read_all(Reader::from_bytes(damaged, &with_fields));
        assert!(found.last().unwrap().contains(cause), "{:?}", found.last());
    }
}

#[test]
fn a_page_that_claims_billions_of_strings_is_refused() {
    let found = read(std::fs::read(in_repository("tests/containers/odd/claims.parquet")).unwrap());
    assert!(found[0].contains("claims more values"), "{found:?}");
}
