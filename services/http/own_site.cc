#include "odeon/services/http/own_site.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <arpa/inet.h>

#include <algorithm>

namespace odeon {
namespace {

// Of "scheme://name:port".
std::string NameIn(const std::string& origin) {
  const std::string host = origin.substr(origin.find("//") + 2);
  return host.substr(0, host.starts_with('[') ? host.find(']') + 1 : host.find(':'));
}

bool IsAddress(const std::string& name) {
  in_addr unused{};
  return name.starts_with('[') || inet_pton(AF_INET, name.c_str(), &unused) == 1;
}

}  // namespace

std::optional<std::string> OriginOf(std::string_view url) {
  std::string origin = absl::AsciiStrToLower(std::string(url));
  if (origin.ends_with('/')) origin.pop_back();
  const bool tls = origin.starts_with("https://");
  if (!tls && !origin.starts_with("http://")) return std::nullopt;
  const std::string_view usual_port = tls ? ":443" : ":80";
  if (origin.ends_with(usual_port)) origin.resize(origin.size() - usual_port.size());
  const std::string_view host = std::string_view(origin).substr(origin.find("//") + 2);
  const auto fits = [](char each) {
    return absl::ascii_isalnum(each) || std::string_view("-._:[]").find(each) != std::string::npos;
  };
  if (NameIn(origin).empty() || !std::ranges::all_of(host, fits)) return std::nullopt;
  return origin;
}

OwnSite::OwnSite(std::string_view host, bool tls, const std::vector<std::string>& origins)
    : scheme_(tls ? "https://" : "http://"),
      names_{"localhost", absl::AsciiStrToLower(std::string(host))} {
  for (const std::string& url : origins) {
    if (const std::optional<std::string> origin = OriginOf(url)) {
      origins_.push_back(*origin);
      names_.push_back(NameIn(*origin));
    }
  }
}

absl::Status OwnSite::CheckHost(std::string_view host_header) const {
  const std::optional<std::string> origin = OriginOf(scheme_ + std::string(host_header));
  if (!origin) return absl::PermissionDeniedError("the request must name its host");
  const std::string name = NameIn(*origin);
  // A browser has checked the name against the certificate.
  if (scheme_ == "https://" || IsAddress(name) || std::ranges::count(names_, name) > 0) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(absl::StrCat("this server does not go by the name ", name,
                                                  "; start it with --origin ", *origin));
}

absl::Status OwnSite::CheckOrigin(std::string_view origin_header,
                                  std::string_view host_header) const {
  if (origin_header.empty()) return absl::OkStatus();
  const std::optional<std::string> origin = OriginOf(origin_header);
  if (origin && (origin == OriginOf(scheme_ + std::string(host_header)) ||
                 std::ranges::count(origins_, *origin) > 0)) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      "another site's page may use this server only if --origin names that site");
}

}  // namespace odeon
