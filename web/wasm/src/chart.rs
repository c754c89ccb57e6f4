//! A scene's numbers, as typed arrays.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Chart(#[wasm_bindgen(skip)] pub candycorn::internal::Chart);

#[wasm_bindgen]
impl Chart {
    /// Across for the axis 0, and down for 1.
    pub fn cuts(&self, axis: usize) -> Vec<f32> {
        self.0.cuts.get(axis).cloned().unwrap_or_default()
    }

    pub fn corridor(&self) -> f32 {
        self.0.corridor
    }

    /// A route's x and y in turn. They can be taken only once, which saves a copy.
    pub fn take_points(&mut self, line: usize) -> Vec<f32> {
        let points = self.0.lines.get_mut(line).map(|it| std::mem::take(&mut it.points));
        points.unwrap_or_default().into_flattened()
    }

    pub fn take_steps(&mut self, line: usize) -> Vec<f32> {
        self.0.lines.get_mut(line).map(|it| std::mem::take(&mut it.steps)).unwrap_or_default()
    }

    pub fn take_tints(&mut self, layer: usize) -> Vec<u8> {
        self.0.layers.get_mut(layer).map(|it| std::mem::take(&mut it.tints)).unwrap_or_default()
    }

    /// A layer's heading and legend, as JSON.
    pub fn legend(&self, layer: usize) -> String {
        let layer = self.0.layers.get(layer);
        serde_json::json!({ "heading": layer.map(|it| &it.heading), "legend": layer.map(|it| &it.legend) }).to_string()
    }
}
