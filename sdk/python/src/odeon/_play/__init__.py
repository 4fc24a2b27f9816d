"""Playing hosted matches: any number of seats over one stream."""
