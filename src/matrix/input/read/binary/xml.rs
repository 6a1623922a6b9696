//! Scanning a workbook's XML for what calamine does not expose.

use quick_xml::events::{BytesStart, Event};

/// An XML event. Names have no namespace prefix.
pub enum XmlEvent<'e> {
    Start(&'e str, Attributes<'e>),
    End(&'e str),
    /// Text of this many bytes.
    Text(usize),
}

/// The attributes of one element.
#[derive(Clone, Copy)]
pub struct Attributes<'e>(&'e BytesStart<'e>);

impl Attributes<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        let matching_attribute = self
            .0
            .attributes()
            .flatten()
            .find(|attribute| attribute.key.local_name().as_ref() == name)?;
        quick_xml::escape::unescape(&matching_attribute.value).ok().map(Into::into)
    }

    pub fn get_usize(self, name: &str) -> Option<usize> {
        self.get(name).map(|digits| digits.trim().parse().unwrap_or(usize::MAX))
    }

    pub fn is_true(self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true"))
    }
}

/// Calls `visit` for each event in `xml`, and returns whether the whole document was well formed.
pub fn visit_events(xml: &[u8], visit: &mut dyn FnMut(XmlEvent)) -> bool {
    let xml = String::from_utf8_lossy(xml);
    let mut reader = quick_xml::Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().check_end_names = false;
    loop {
        match reader.read_event() {
            Ok(Event::Start(element)) => {
                visit(XmlEvent::Start(element.local_name().as_ref(), Attributes(&element)))
            }
            Ok(Event::End(element)) => visit(XmlEvent::End(element.local_name().as_ref())),
            Ok(Event::Eof) => return true,
            Ok(other) => visit(XmlEvent::Text(other.len())),
            Err(_) => return false,
        }
    }
}
