#include <chrono>
#include <optional>

#include "odeon/cli/command.h"
#include "odeon/cli/demo/demonstration.h"
#include "odeon/cli/folder_server.h"
#include "odeon/cli/input_file.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/json_log.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/limit_flags.h"
#include "odeon/cli/machine.h"
#include "odeon/cli/quantities.h"
#include "odeon/cli/store_url.h"

namespace odeon::cli {
namespace {

void Announce(const FolderServer& host, bool tls, Output& output) {
  const std::string grpc = host.server()->grpc_address();
  const std::string http = host.server()->http_address();
  const std::string data = host.folder().path().string();
  const std::string page = (tls ? "https://" : "http://") + http + "/";
  output.Print(
      Json().Add("grpc", grpc).Add("http", http).Add("data", data),
      "Serving until Ctrl-C.\n" +
          Aligned(
              {{"Browser", page}, {"gRPC", grpc}, {"Metrics", page + "metrics"}, {"Data", data}},
              /*indent=*/2));
  output.Flush();
}

class Serve final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "--config",
               .value = "FILE",
               .help = "Settings as TOML, each under its flag's name.",
               .read = Text(settings_file_),
               .environment = "ODEON_CONFIG"});
    usage.settings_file = &settings_file_;
    usage.Add({.name = "--listen",
               .value = "HOST:PORT",
               .help = "For gRPC. " + listen_ + " unless given.",
               .read = HostAndPort(listen_)});
    usage.Add({.name = "--http",
               .value = "HOST:PORT",
               .help = "For the page and /metrics. " + http_ + " unless given.",
               .read = HostAndPort(http_)});
    usage.Add({.name = "--origin",
               .value = "URL",
               .help = "Another name of the page, or a site whose pages may call. May repeat.",
               .read = Texts(options_.origins),
               .repeated = true});
    usage.Add({.name = "--sync",
               .value = "full|process",
               .help = "Moves survive a power cut (the default), or only a kill.",
               .read = OneOf(sync_, {"full", "process"})});
    usage.Add({.name = "--demo",
               .help = "Keep a few slow matches and a small tournament going.",
               .read = Switch(demo_)});
    usage.Add({.name = "--until-stdin-closes",
               .help = "Stop when standard input ends, as it does with the program that holds it.",
               .read = Switch(until_input_ends_)});
    usage.Add({.name = "--tls-cert",
               .value = "FILE",
               .help = "Serve with TLS: the certificate and its chain, as PEM.",
               .read = Text(certificate_file_)});
    usage.Add({.name = "--tls-key",
               .value = "FILE",
               .help = "Its private key, as PEM.",
               .read = Text(key_file_)});
    usage.Add({.name = "--insecure",
               .help = "Listen beyond loopback without TLS.",
               .read = Switch(options_.insecure)});
    usage.Add({.name = "--guests",
               .value = "yes|no",
               .help = "Serve callers without a token. Unless given, only on loopback.",
               .read = OneOf(guests_, {"yes", "no"})});
    usage.Add({.name = "--admin-token",
               .value = "TOKEN",
               .help = "In place of the data folder's own.",
               .read = [this](const std::string& word) {
                 return CheckAdminToken(options_.admin_token = word);
               }});
    usage.Add({.name = "--log",
               .value = "text|json",
               .help = "The form of the log, on standard error.",
               .read = OneOf(log_, {"text", "json"})});
    DeclareNode(usage);
    AddLimitFlags(options_, usage);
    usage.details =
        "Port 0 picks a free port. Commands on the same data folder find this server.\n"
        "Each flag may also be set in the environment, as ODEON_MAX_MATCHES for --max-matches.";
    usage.examples = {
        "serve --demo", "serve --listen 127.0.0.1:0 --http 127.0.0.1:0 --json",
        "serve --listen 0.0.0.0:50051 --tls-cert cert.pem --tls-key key.pem --retain 30d"};
  }

  absl::Status Run(Context& context) override {
    CatchInterruptions();
    if (log_ == "json") LogAsJson();
    options_.node.lease = std::chrono::milliseconds(lease_millis_);
    if (until_input_ends_) InterruptWhenInputEnds();
    AllowManyConnections();
    if (absl::Status read = ReadIdentity(); !read.ok()) return read;
    options_.sync = sync_ == "full" ? Sync::kFull : Sync::kProcess;
    options_.listen = listen_;
    options_.http = http_;
    if (!guests_.empty()) options_.guests = guests_ == "yes";
    if (absl::Status fit = CheckListening(options_); !fit.ok()) return fit;
    const auto host =
        FolderServer::Host(context.flags().data, options_, context.catalogue(), context.output());
    if (!host.ok()) return host.status();
    std::optional<Demonstration> demonstration;
    if (demo_) {
      const absl::StatusOr<std::string> mark = (*host)->folder().ProvideDemonstrationMark();
      if (!mark.ok()) return mark.status();
      demonstration.emplace((*host)->client_options(), *mark, context.output());
    }
    Announce(**host, options_.tls.has_value(), context.output());
    if (demo_) context.output().Note("Bots are playing. Open the first address to watch or play.");
    while (Pause(std::chrono::hours(1))) {
    }
    if (context.output().notes_go_to_terminal()) context.output().Note("Stopping.");
    return absl::OkStatus();
  }

 private:
  void DeclareNode(Usage& usage) {
    usage.Add({.name = "--store",
               .value = "URL",
               .help = "A PostgreSQL database, which other nodes may share, in place of SQLite.",
               .read = StoreUrl(options_.node.store)});
    usage.Add({.name = "--node",
               .value = "HOST:PORT",
               .help = "Where other nodes reach this one. A free port on loopback unless given.",
               .read = HostAndPort(options_.node.address)});
    usage.Add({.name = "--lease",
               .value = "TIME",
               .help = "Of silence, before others take a node's matches. " +
                       TimeText(options_.node.lease) + " unless given.",
               .read = Millis(lease_millis_, std::chrono::seconds(1), std::chrono::hours(1))});
  }

  absl::Status ReadIdentity() {
    if (certificate_file_.empty() != key_file_.empty()) {
      return absl::InvalidArgumentError("give both --tls-cert and --tls-key");
    }
    if (key_file_.empty()) return absl::OkStatus();
    const absl::StatusOr<std::string> certificate = ReadSmallFile(certificate_file_);
    if (!certificate.ok()) return certificate.status();
    const absl::StatusOr<std::string> key = ReadSmallFile(key_file_);
    if (key.ok()) options_.tls = TlsIdentity{*certificate, *key};
    return key.status();
  }

  ServerOptions options_{.limits = DefaultLimits()};
  int64_t lease_millis_ = options_.node.lease.count();
  std::string settings_file_;
  std::string log_;
  std::string certificate_file_;
  std::string key_file_;
  std::string guests_;
  std::string listen_ = "127.0.0.1:50051";
  std::string http_ = "127.0.0.1:8080";
  std::string sync_ = "full";
  bool demo_ = false;
  bool until_input_ends_ = false;
};

}  // namespace

std::unique_ptr<Command> ServeCommand() { return std::make_unique<Serve>(); }

}  // namespace odeon::cli
