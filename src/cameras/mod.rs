//! Turn the cameras on a floor plan so that the fewest cells go unseen.
