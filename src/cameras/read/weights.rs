//! How much each cell matters.

use image::ImageFormat;

use super::{pnm, raster};
use crate::cameras::plan::{Plan, merged};
use crate::grid::{Grid, read_numbers};
use crate::{Error, Size};

/// How far apart the channels of a grey pixel may be, since JPEG tints them.
const GREY_SPREAD: u8 = 16;

impl Plan {
    /// Gives each cell an importance from 0 to 255, so that values become blind weights. The input
    /// is a grid of numbers or a greyscale image (black or transparent is 0), of the plan's
    /// [`size`](Self::size). A merged cell takes the greatest weight in it.
    ///
    /// ```
    /// use gridmin::{Search, cameras};
    ///
    /// let mut plan = cameras::Plan::read(b"0 1 0 0\n")?;
    /// plan.set_weights(b"10 1 1 1\n")?;
    /// assert_eq!(cameras::solve(&plan, &Search::new())?.value(), 2);
    /// # Ok::<(), gridmin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input cannot be read, is in colour, or has another size.
    pub fn set_weights(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let format = raster::format(bytes)?;
        let (weights, notes) = match format {
            None => read_numbers(bytes, self.size())?,
            Some(format) => (read_image(bytes, format, self.size())?, Vec::from_iter(pnm::note(bytes))),
        };
        let weights = merged(weights, self.merge);
        let on_floor = weights.values().iter().zip(self.walls.values()).filter(|&(_, &wall)| !wall);
        let doubt = match on_floor.map(|(&weight, _)| weight).max() {
            Some(0 | 1) if format.is_some_and(|format| raster::is_deep(bytes, format)) => Some(
                "no floor weighs more than 1, since a 16-bit image is scaled so that white is 255; \
                 if its values are the weights, save it with 8 bits",
            ),
            Some(0) => Some("all the floor weighs 0, so any aims are as good as any others"),
            _ => None,
        };
        self.notes.extend(notes.into_iter().chain(doubt.map(String::from)));
        self.weights = Some(weights);
        Ok(())
    }
}

fn read_image(bytes: &[u8], format: ImageFormat, size: Size) -> Result<Grid<u8>, Error> {
    let mut is_grey = true;
    let weights = raster::read(bytes, format, |pixel @ [red, green, blue, alpha]| {
        is_grey &= alpha == 0 || red.max(green).max(blue) - red.min(green).min(blue) <= GREY_SPREAD;
        raster::over(raster::luma(pixel), alpha, 0)
    })?;
    if weights.size() != size {
        return Err(Error::new(format!("the image is {}, but the plan is {size}", weights.size()))
            .with_help("paint the weights on a copy of the plan"));
    }
    if !is_grey {
        return Err(Error::new("the image of weights is in colour")
            .with_help("paint it in greys, from black for 0 to white for 255"));
    }
    Ok(weights)
}
