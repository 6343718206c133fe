"""A tree and its partition for files and paper: laid out here, with no browser, in black on white."""
