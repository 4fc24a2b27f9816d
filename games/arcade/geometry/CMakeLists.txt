odeon_layer(arcade_geometry SOURCES angle.cc depth.cc fixed.cc shape.cc sweep.cc zones.cc)
