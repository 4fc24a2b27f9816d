#include "odeon/worlds/render/png.h"

#include <png.h>

#include "odeon/worlds/render/pictures.h"

namespace odeon {

std::string RenderPng(const World& world, int most_pixels) {
  if (most_pixels < 1 || most_pixels > 8192) {
    throw WorldError("a picture has from 1 to 8,192 pixels along a side");
  }
  const render::Canvas canvas = world.is_network() ? render::NetworkPicture(world, most_pixels)
                                                   : render::GridPicture(world, most_pixels);
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(canvas.width()),
                  .height = static_cast<png_uint_32>(canvas.height()),
                  .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, canvas.data(), 0, nullptr) == 0) {
    throw WorldError(std::string("cannot write the picture: ") + image.message);
  }
  return bytes.substr(0, size);
}

}  // namespace odeon
