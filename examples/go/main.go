// Central plays Connect Four for the player whose token is in ODEON_TOKEN, until it is stopped.
// The server is ODEON_SERVER, or the local one.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"os"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	odeon "odeon/v1"
)

// choose gives the legal move that is nearest to the middle.
func choose(prompt *odeon.Prompt) string {
	for _, column := range []int{4, 3, 5, 2, 6, 1, 7} {
		for _, move := range prompt.Moves {
			if move == fmt.Sprint("drop ", column) {
				return move
			}
		}
	}
	return prompt.Moves[0]
}

// answer gives the commands that answer a frame's prompts.
func answer(frame *odeon.PlayResponse) (commands []*odeon.Command, err error) {
	for _, notice := range frame.Notices {
		switch told := notice.Notice.(type) {
		case *odeon.Notice_Prompt:
			if len(told.Prompt.Moves) == 0 {
				return nil, fmt.Errorf("this game has too many moves to list")
			}
			act := &odeon.Act{
				Decision: told.Prompt.Decision,
				Answer:   &odeon.Act_Move{Move: choose(told.Prompt)},
			}
			commands = append(commands,
				&odeon.Command{Handle: notice.Handle, Command: &odeon.Command_Act{Act: act}})
		case *odeon.Notice_Receipt:
			if told.Receipt.Verdict == odeon.Verdict_VERDICT_BAD_TOKEN {
				return nil, fmt.Errorf("ODEON_TOKEN must be a player's token")
			} else if told.Receipt.Verdict != odeon.Verdict_VERDICT_ACCEPTED {
				log.Print("refused: ", told.Receipt.Message)
			}
		case *odeon.Notice_Ended:
			fmt.Println(told.Ended.End, told.Ended.Returns)
		case *odeon.Notice_Unseated:
			return nil, fmt.Errorf("unseated: %s", told.Unseated.Reason)
		}
	}
	return commands, nil
}

// play takes the player's seats, and answers their prompts until something fails.
func play(connection *grpc.ClientConn, token string) error {
	ctx := metadata.AppendToOutgoingContext(context.Background(), "authorization", "Bearer "+token)
	stream, err := odeon.NewGameRunnerClient(connection).Play(ctx)
	if err != nil {
		return err
	}
	take := &odeon.Take{Seats: &odeon.Take_PlayerSeats{PlayerSeats: true}}
	commands := []*odeon.Command{{Command: &odeon.Command_Take{Take: take}}}
	for {
		if len(commands) > 0 {
			// If this fails, Recv gives the reason.
			_ = stream.Send(&odeon.PlayRequest{Commands: commands})
		}
		frame, err := stream.Recv()
		if err != nil {
			return err
		}
		if commands, err = answer(frame); err != nil {
			return err
		}
	}
}

// security is TLS, unless the server is on loopback and ODEON_TLS_CA names no certificate.
func security(server string) (credentials.TransportCredentials, error) {
	if file := os.Getenv("ODEON_TLS_CA"); file != "" {
		return credentials.NewClientTLSFromFile(file, "")
	}
	host, _, err := net.SplitHostPort(server)
	if host == "localhost" || net.ParseIP(host).IsLoopback() {
		return insecure.NewCredentials(), nil
	}
	return credentials.NewTLS(nil), err
}

func main() {
	log.SetFlags(0)
	server, token := os.Getenv("ODEON_SERVER"), os.Getenv("ODEON_TOKEN")
	if token == "" {
		log.Fatal("set ODEON_TOKEN to a player's token")
	}
	if server == "" {
		server = "127.0.0.1:50051"
	}
	transport, err := security(server)
	if err != nil {
		log.Fatal(err)
	}
	connection, err := grpc.NewClient(server, grpc.WithTransportCredentials(transport))
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(play(connection, token))
}
