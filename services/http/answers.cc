#include "odeon/services/http/answers.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <boost/beast/websocket/rfc6455.hpp>
#include <exception>
#include <string>
#include <utility>

namespace odeon {
namespace {

namespace http = boost::beast::http;

// Whatever names, metadata and game files hold, it cannot run, load anything or be framed.
constexpr const char* kSecurityPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

HttpResponse ToResponse(http::status status, HttpPage page) {
  HttpResponse response(status, 11, std::move(page.body));
  response.set(http::field::content_type, page.content_type);
  response.set("X-Content-Type-Options", "nosniff");
  response.prepare_payload();
  return response;
}

HttpResponse Forbidden(const absl::Status& status) {
  return Refusal(http::status::forbidden, std::string(status.message()));
}

bool Mentions(const HttpRequest& request, http::field field, std::string_view word) {
  return std::string_view(request[field]).find(word) != std::string_view::npos;
}

HttpResponse AnswerWith(const HttpFile& file, const HttpRequest& request) {
  const bool known = Mentions(request, http::field::if_none_match, file.tag);
  const bool gzip = Mentions(request, http::field::accept_encoding, "gzip");
  HttpResponse response =
      ToResponse(http::status::ok,
                 {std::string(file.content_type), std::string(gzip ? file.gzipped : file.bytes)});
  if (gzip) response.set(http::field::content_encoding, "gzip");
  response.set(http::field::vary, "Accept, Accept-Encoding");
  response.set(http::field::etag, "W/\"" + std::string(file.tag) + "\"");
  response.set(http::field::cache_control, "no-cache");
  response.set("Content-Security-Policy", kSecurityPolicy);
  response.set("Referrer-Policy", "no-referrer");
  if (known) {
    response.result(http::status::not_modified);
    response.body().clear();
  }
  return response;
}

std::optional<HttpResponse> AnswerSocket(const HttpRequest& request, const OwnSite& own) {
  const std::string_view host = request[http::field::host];
  absl::Status allowed = own.CheckHost(host);
  allowed.Update(own.CheckOrigin(request[http::field::origin], host));
  if (!allowed.ok()) return Forbidden(allowed);
  if (boost::beast::websocket::is_upgrade(request)) return std::nullopt;
  HttpResponse response = Refusal(http::status::upgrade_required, "this is a WebSocket");
  response.set(http::field::upgrade, "websocket");
  return response;
}

HttpResponse NotFound(const Site& site) {
  std::string why = "no such page; there are:";
  if (!site.files.empty()) why += " /";
  for (const auto& [path, make] : site.pages) absl::StrAppend(&why, " ", path);
  return Refusal(http::status::not_found, why);
}

}  // namespace

HttpResponse Refusal(http::status status, std::string_view why) {
  return ToResponse(status, {"text/plain; charset=utf-8", std::string(why) + "\n"});
}

std::optional<HttpResponse> Answer(const HttpRequest& request, const Site& site,
                                   const OwnSite& own) {
  if (request.method() != http::verb::get && request.method() != http::verb::head) {
    HttpResponse response =
        Refusal(http::status::method_not_allowed, "only GET and HEAD are served");
    response.set(http::field::allow, "GET, HEAD");
    return response;
  }
  const std::string_view target = request.target();
  const std::string path(target.substr(0, target.find('?')));
  if (const auto page = site.pages.find(path); page != site.pages.end()) {
    try {
      HttpPage made = page->second();
      const auto status = made.available ? http::status::ok : http::status::service_unavailable;
      return ToResponse(status, std::move(made));
    } catch (const std::exception&) {
      return Refusal(http::status::internal_server_error, "the page could not be made");
    }
  }
  if (site.converse && path == site.socket_path) return AnswerSocket(request, own);

  auto file = std::ranges::find(site.files, path, &HttpFile::path);
  if (file == site.files.end() && Mentions(request, http::field::accept, "text/html")) {
    file = std::ranges::find(site.files, "/", &HttpFile::path);
  }
  if (file == site.files.end()) return NotFound(site);
  const absl::Status allowed = own.CheckHost(request[http::field::host]);
  return allowed.ok() ? AnswerWith(*file, request) : Forbidden(allowed);
}

}  // namespace odeon
