// What an organiser and the players do, through the real program.

#include <csignal>
#include <fstream>

#include "cli/program_fixture.h"
#include "eventually.h"
#include "services/harness/certificate.h"

namespace odeon {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Hosting : public ProgramTest {
 protected:
  std::string AddPlayer(const std::string& name) {
    return OnlyRecord({"player", "add", name})["token"];
  }

  // As from another machine, where no admin's token lies about.
  Words Stranger(const RunningServer& server, Words words) {
    words.insert(words.end(), {"--server", server.grpc, "--data", home() / "elsewhere"});
    return words;
  }
};

TEST_F(Hosting, BotsPlayWhatTheirPlayersAreGivenUntilTheyAreStoppedOrRevoked) {
  const RunningServer server = Serve({"--guests", "no"});
  const auto ann = Start(Stranger(server, {"bot", "first", "--json", "--token", AddPlayer("ann")}));
  const std::string bobs_token = AddPlayer("bob");
  const std::string id =
      OnlyRecord({"live", "create", "tic_tac_toe", "bob", "ann", "--clock", "60+0.1"})["id"];
  EXPECT_EQ(OnlyRecord({"live", "list"})["seats"], (Record{"bob", "ann"}));
  const auto bob = Start(Stranger(server, {"bot", "first", "--token", bobs_token}));
  const Record result = Record::parse(ann->AwaitOutput("\n"));
  EXPECT_EQ(result["id"], id);
  EXPECT_EQ(result["own_seats"], Record::array({1}));
  EXPECT_EQ(result["returns"], (Record{1, -1}));

  bob->AwaitOutput(id);
  EXPECT_THAT(Run({"player", "revoke", "bobb"}), FailsWith(2, "did you mean"));
  OnlyRecord({"player", "revoke", "bob"});
  EXPECT_THAT(bob->Finish(), FailsWith(1, "revoked"));
  EXPECT_EQ(Records({"player", "list"}).at(1)["revoked"], true);

  const Record open = OnlyRecord({"live", "create", "tic_tac_toe", "ann", "-"});
  EXPECT_EQ(
      OnlyRecord(Stranger(server, {"bot", "first", "--token", open["seat_tokens"][1]}))["steps"],
      7);
  ann->Signal(SIGTERM);
  EXPECT_EQ(ann->Finish().status, 0);
}

TEST_F(Hosting, TheServerPlaysTheSeatsOfItsBots) {
  const RunningServer server = Serve();
  EXPECT_THAT(Run({"live", "create", "tic_tac_toe", "-", "bot:frist"}),
              FailsWith(2, R"(did you mean "first"?)"));
  const Record match = OnlyRecord({"live", "create", "tic_tac_toe", "-", "bot:mcts:2000"});
  EXPECT_EQ(match["seat_tokens"][1], "");
  EXPECT_EQ(OnlyRecord({"live", "list"})["seats"][1], "mcts:2000");
  const Record result =
      OnlyRecord(Stranger(server, {"bot", "first", "--token", match["seat_tokens"][0]}));
  EXPECT_EQ(result["returns"], (Record{-1, 1}));
}

TEST_F(Hosting, TheAdminsTokenIsFoundForItsOwnServerAlone) {
  const RunningServer own = Serve();
  const RunningServer other = Serve({"--data", home() / "other"});
  OnlyRecord({"player", "add", "ann", "--server", own.grpc});
  EXPECT_THAT(Run({"player", "list", "--server", other.grpc}),
              FailsWith(1, "needs the admin's token"));
  EXPECT_THAT(Run({"player", "list", "--token", "wrong"}), FailsWith(1, "not this server's"));
  std::string token;
  std::ifstream(data_folder() / "admin-token") >> token;
  EXPECT_THAT(Records(Stranger(own, {"player", "list", "--token", token})), SizeIs(1));
}

TEST_F(Hosting, TheAdminsTokenMayBeReplacedByHand) {
  Records({"player", "list"});
  std::ofstream(data_folder() / "admin-token") << "short\n";
  EXPECT_THAT(Run({"player", "list"}), FailsWith(1, "admin-token must hold one word"));
  std::ofstream(data_folder() / "admin-token") << "\r\n  a_token_of_my_own_making \r\n";
  EXPECT_THAT(Records({"player", "list", "--token", "a_token_of_my_own_making"}), IsEmpty());
}

TEST_F(Hosting, WithTlsStrangersNeedTheCertificateAndLocalCommandsNothing) {
  const harness::Certificate pem = harness::NewCertificate();
  const std::string certificate = home() / "cert.pem";
  const std::string key = home() / "key.pem";
  std::ofstream(certificate) << pem.certificate;
  EXPECT_THAT(Run({"serve", "--tls-cert", certificate, "--tls-key", key}),
              FailsWith(1, "cannot read " + key));
  std::ofstream(key) << pem.private_key;
  const RunningServer server = Serve({"--tls-cert", certificate, "--tls-key", key});
  const std::string token = AddPlayer("ann");
  OnlyRecord(Stranger(server, {"match", "kuhn_poker", "first", "first", "--tls-ca", certificate,
                               "--token", token}));
  EXPECT_THAT(Run(Stranger(server, {"replay", "list"})), FailsWith(1, "whether it needs TLS"));
  EXPECT_THAT(Run(Stranger(server, {"replay", "list", "--tls"})),
              FailsWith(1, "certificate is trusted"));
  SetVariable("ODEON_TLS_CA", certificate);
  EXPECT_THAT(Records(Stranger(server, {"replay", "list", "--token", token})), SizeIs(1));
}

TEST_F(Hosting, AMatchIsWatchedAbortedAndDeleted) {
  const RunningServer server = Serve();
  const std::string id = OnlyRecord({"live", "create", "kuhn_poker"})["id"];
  const auto referee = Start({"live", "watch", id, "--as", "referee", "--json"});
  const auto stranger = Start(Stranger(server, {"live", "watch", id, "--delay", "10ms"}));
  EXPECT_THAT(referee->AwaitOutput("\n"), testing::Not(HasSubstr("?")));
  stranger->AwaitOutput("?");
  EXPECT_THAT(Run(Stranger(server, {"live", "watch", id, "--as", "0"})),
              FailsWith(1, "needs its token"));
  EXPECT_THAT(Run({"replay", "delete", id}), FailsWith(1, "has not ended"));

  OnlyRecord({"live", "abort", id, "--reason", "rain"});
  EXPECT_EQ(ParseLines(referee->Finish().out).back()["reason"], "aborted by the admin: rain");
  EXPECT_THAT(stranger->Finish(), Prints("rain"));
  EXPECT_EQ(OnlyRecord({"replay", "delete", id})["deleted"], 1);
  EXPECT_THAT(Records({"replay", "list"}), IsEmpty());
}

TEST_F(Hosting, MatchesThatNobodyPlaysAreForfeitedOrAbandoned) {
  const RunningServer server = Serve({"--abandon-after", "50ms"});
  OnlyRecord({"live", "create", "tic_tac_toe", "--join-time", "50ms"});
  OnlyRecord({"live", "create", "tic_tac_toe"});
  ASSERT_TRUE(Eventually([&] { return Records({"live", "list"}).empty(); }));
  const std::vector<Record> ended = Records({"replay", "list"});
  EXPECT_EQ(ended.at(0)["forfeited_seats"], (Record{0, 1}));
  EXPECT_EQ(ended.at(1)["reason"], "the match was abandoned");
}

TEST_F(Hosting, LimitsAreFlagsAndRefusalsNameThem) {
  const RunningServer server =
      Serve({"--max-matches", "4", "--max-seats", "2", "--max-name-size", "16", "--retain", "1s"});
  EXPECT_THAT(Run({"live", "create", "tic_tac_toe", "--count", "5"}),
              FailsWith(1, "limit of 4 live matches"));
  EXPECT_THAT(Run({"match", "goofspiel", "first", "first", "first"}), FailsWith(2, "limit of 2"));
  EXPECT_THAT(Run({"player", "add", std::string(17, 'a')}), FailsWith(2, "limit of 16 bytes"));
  EXPECT_THAT(Records({"match", "tic_tac_toe", "first", "first", "--count", "30"}), SizeIs(30));
  OnlyRecord({"match", "tic_tac_toe", "first", "first", "--keep"});
  EXPECT_TRUE(Eventually([&] { return Records({"replay", "list"}).size() == 1; }));
}

}  // namespace
}  // namespace odeon
