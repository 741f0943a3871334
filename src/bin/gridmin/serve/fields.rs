//! The fields of a request's JSON, taken one by one so that every refusal names its field.

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::refusal::Refusal;

/// More than any route has. Values stay unparsed until asked for, so a body cannot unfold into a tree.
const MOST_FIELDS: usize = 64;

pub struct Fields<'a> {
    given: Vec<(String, &'a RawValue)>,
    /// The names that have been asked for, to offer in place of an unknown one.
    known: Vec<String>,
}

/// What would be a file on the command line.
pub struct File {
    /// The field that it came in: its own name, or that with `_base64`.
    pub field: String,
    pub bytes: Vec<u8>,
}

impl<'a> Fields<'a> {
    pub fn parse(body: &'a [u8]) -> Result<Self, Refusal> {
        serde_json::from_slice(body).map_err(|error| {
            let help = r#"send a JSON object such as {"input": "the file's text"}"#;
            let refusal = Refusal::new(format!("the body cannot be read: {:.200}", error.to_string()), help);
            refusal.at(error.line(), error.column().max(1))
        })
    }

    /// A field that is `null` counts as left out. `wanted` finishes the sentence "`name` must be".
    pub fn take<T: DeserializeOwned>(&mut self, name: &str, wanted: &str) -> Result<Option<T>, Refusal> {
        self.take_if(name, wanted, Some)
    }

    /// As [`take`](Self::take), for the values that `accept` passes on.
    pub fn take_if<T: DeserializeOwned, U>(
        &mut self,
        name: &str,
        wanted: &str,
        accept: impl FnOnce(T) -> Option<U>,
    ) -> Result<Option<U>, Refusal> {
        self.known.push(name.into());
        let Some(at) = self.given.iter().position(|(given, _)| given == name) else { return Ok(None) };
        let (_, value) = self.given.remove(at);
        if value.get() == "null" {
            return Ok(None);
        }
        let accepted = serde_json::from_str(value.get()).ok().and_then(accept);
        accepted.map(Some).ok_or_else(|| {
            Refusal::new(format!("`{name}` must be {wanted}"), "correct it, or leave it out").in_field(name)
        })
    }

    /// A file's contents: text under `name`, or any bytes under `name_base64`.
    pub fn file(&mut self, name: &str) -> Result<Option<File>, Refusal> {
        let encoded = format!("{name}_base64");
        let text = self.take::<String>(name, "a string with the file's text")?;
        let bytes =
            self.take_if(&encoded, "a string with the file's bytes in base64", |mut text: String| {
                text.retain(|character| !character.is_ascii_whitespace());
                BASE64_STANDARD.decode(text).ok()
            })?;
        match (text, bytes) {
            (Some(_), Some(_)) => {
                Err(Refusal::new(format!("both `{name}` and `{encoded}` are given"), "leave out one")
                    .in_field(name))
            }
            (Some(text), None) => Ok(Some(File { field: name.into(), bytes: text.into() })),
            (None, bytes) => Ok(bytes.map(|bytes| File { field: encoded, bytes })),
        }
    }

    /// The name under which a solve can be watched and stopped.
    pub fn id(&mut self) -> Result<Option<String>, Refusal> {
        self.take_if("id", "1 to 64 letters, digits and hyphens", |id: String| {
            let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
            (is_plain && (1..=64).contains(&id.len())).then_some(id)
        })
    }

    /// Takes the puzzle itself, which comes last: any other field that is left is unknown.
    pub fn finish(mut self) -> Result<File, Refusal> {
        let input = self.file("input")?;
        if let Some((name, _)) = self.given.first() {
            let name = format!("{name:.60}");
            self.known.retain(|known| !known.ends_with("_base64"));
            let help = format!("the fields here are {}", self.known.join(", "));
            return Err(Refusal::new(format!("there is no field `{name}`"), help).in_field(&name));
        }
        let help = "send the file's text as `input`, or its bytes as `input_base64`";
        input.ok_or_else(|| Refusal::new("`input` is missing", help).in_field("input"))
    }
}

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields { given: Vec::new(), known: Vec::new() })
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, value)) = map.next_entry::<String, _>()? {
            if self.given.iter().any(|(given, _)| *given == name) {
                return Err(M::Error::custom(format!("`{name:.60}` is given twice")));
            }
            if self.given.len() == MOST_FIELDS {
                return Err(M::Error::custom("it has too many fields"));
            }
            self.given.push((name, value));
        }
        Ok(self)
    }
}
