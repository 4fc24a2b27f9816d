#pragma once

#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>
#include <optional>
#include <string_view>

#include "odeon/services/http/own_site.h"
#include "odeon/services/http/site.h"

namespace odeon {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;
using HttpResponse = boost::beast::http::response<boost::beast::http::string_body>;

// Nothing if the request is to become a WebSocket.
std::optional<HttpResponse> Answer(const HttpRequest& request, const Site& site,
                                   const OwnSite& own);

HttpResponse Refusal(boost::beast::http::status status, std::string_view why);

}  // namespace odeon
