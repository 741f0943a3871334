//! Putting a changed site back into the document that it was read from.

use serde_json::{Map, Value as Json};

use super::document::{Document, geometry_json};
use super::feature;
use super::object::Objects;
use crate::cameras::formats::values::text_of;
use crate::cameras::model::frame::position_of;
use crate::cameras::model::{Camera, Frame, Geometry, Properties, Role, Site};

/// Titles and texts that are the user's own.
type Remarks = Vec<(String, String)>;

impl Document {
    /// Takes the site's settings, its goal and its cameras. `remarks` gives what else a camera's row held.
    pub fn update(&mut self, site: &Site, remarks: impl Fn(&Camera) -> Remarks) {
        let (mut objects, frame) = (Objects::default(), &site.frame);
        let mut update = |json: &mut Json, role, properties: &Properties| {
            if !json.is_object() {
                *json = Map::new().into();
            }
            json.as_object_mut()
                .into_iter()
                .for_each(|object| objects.update(object, role, properties, frame));
        };
        let head = &mut self.members["gridmin"];
        update(head, Role::Site, &site.settings);
        site.levels
            .iter()
            .enumerate()
            .for_each(|(at, level)| update(&mut head["levels"][at], Role::Level, level));
        for (name, role, properties) in
            [("goal", Role::Goal, &site.goal), ("quote", Role::Quote, &site.quote)]
        {
            if !properties.is_empty() {
                update(&mut head[name], role, properties);
            }
        }

        let mut is_kept = vec![false; self.features.len()];
        site.features.iter().for_each(|feature| is_kept[feature.index] = true);
        for camera in site.cameras.iter() {
            let place = Geometry::Points(Vec::from_iter(frame.metres(camera.position())));
            let index = camera.feature.map_or_else(|| self.features.len(), |index| index as usize);
            if index == self.features.len() {
                self.push(Role::Camera, &place);
                is_kept.push(true);
            }
            let json = &mut self.features[index];
            // The side of a wall that a camera moves to depends on its heading, so a move is written down.
            let point = feature::read(index, json).ok().and_then(|feature| feature.points().next());
            if point.map(|point| position_of(frame.point(point))) != Some(camera.position()) {
                json["geometry"] = geometry_json(&place);
            }
            let object = json["properties"].as_object_mut().expect("it has a kind");
            objects.update(object, Role::Camera, &camera.properties, frame);
            remarks(camera)
                .into_iter()
                .for_each(|(title, text)| objects.add_own(object, Role::Camera, &title, text.into()));
            is_kept[index] = true;
        }
        let mut is_kept = is_kept.into_iter();
        self.features.retain(|_| is_kept.next() == Some(true));
    }

    /// Spells each property that was read under its own name and in its own unit, so that an editor needs no reader.
    pub fn spell_plainly(&mut self, frame: &Frame) {
        let mut objects = Objects::default();
        let mut spell = |json: &mut Json, role| {
            json.as_object_mut().into_iter().for_each(|object| objects.spell_plainly(object, role, frame));
        };
        let head = &mut self.members["gridmin"];
        spell(head, Role::Site);
        let parts =
            [("levels", Role::Level), ("models", Role::Model), ("quote", Role::Quote), ("goal", Role::Goal)];
        for (name, role) in parts {
            match head.get_mut(name) {
                Some(Json::Array(items)) => items.iter_mut().for_each(|item| spell(item, role)),
                part => part.into_iter().for_each(|part| spell(part, role)),
            }
        }
        for (index, json) in self.features.iter_mut().enumerate() {
            if let Ok(feature) = feature::read(index, json) {
                spell(&mut json["properties"], feature.role);
            }
        }
    }

    /// What a camera's feature holds beside the properties that gridmin knows.
    pub fn remarks(&self, camera: &Camera, site: &Site) -> Remarks {
        let object = camera.feature.and_then(|index| self.features[index as usize]["properties"].as_object());
        let own = object
            .map(|object| (object, Objects::default().read(object, Role::Camera, Some(&site.frame)).own));
        own.into_iter()
            .flat_map(|(object, keys)| {
                keys.into_iter().filter_map(|key| text_of(&object[&key]).map(|text| (key, text)))
            })
            .collect()
    }
}
