//! The header of a NumPy array: a Python dictionary with the type, the order and the shape of its elements.

use std::error::Error;
use std::io::Read;

use crate::read::bytes::lines::text_of;
use crate::read::literal;

/// NumPy itself refuses a longer header.
const MAX_HEADER: usize = 10_000;

pub struct Header {
    /// Such as `<i4`. `None` for a structured array.
    pub type_code: Option<String>,
    pub is_fortran: bool,
    pub shape: Vec<usize>,
}

impl Header {
    pub fn read(stream: &mut dyn Read) -> Result<Self, Box<dyn Error>> {
        let mut magic_and_version = [0; 8];
        stream.read_exact(&mut magic_and_version)?;
        let mut length = [0; 4];
        stream.read_exact(&mut length[..if magic_and_version[6] == 1 { 2 } else { 4 }])?;
        let length = u32::from_le_bytes(length) as usize;
        if length > MAX_HEADER {
            return Err("the header is too long".into());
        }
        let mut text = vec![0; length];
        stream.read_exact(&mut text)?;

        let members = literal::members(&text).collect::<Result<Vec<_>, _>>()?;
        let value = |key: &str| {
            let member = members.iter().find(|member| *member.key == *key.as_bytes());
            member.map(|member| member.value).ok_or_else(|| format!("the header has no {key}"))
        };
        let is_fortran = match value("fortran_order")? {
            b"True" => true,
            b"False" => false,
            _ => return Err("the header's order is neither True nor False".into()),
        };
        // Python 2 wrote an L after a long number.
        let length_of = |axis: literal::Member| text_of(axis.value).trim_end_matches('L').parse();
        let axes = Some(value("shape")?)
            .filter(|shape| literal::is_nested(shape))
            .ok_or("the header's shape is no tuple")?;
        let shape = literal::members(axes).flatten().map(length_of).collect::<Result<_, _>>()?;
        let type_code = literal::string_in(value("descr")?).map(|code| text_of(&code).into());
        Ok(Self { type_code, is_fortran, shape })
    }
}
