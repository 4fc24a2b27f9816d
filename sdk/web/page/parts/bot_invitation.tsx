/** All that it takes to have a bot play that game. */
export function BotInvitation({ game, seats }: { game: string; seats: number }) {
  const entrants = ["Mine()", ...Array(Math.min(seats, 10) - 1).fill('"random"')].join(", ");
  const code = `import odeon

class Mine(odeon.Controller):
    def act(self, turn):
        # turn.view is all that you may see.
        return turn.moves[0]

with odeon.connect("${location.hostname}:50051") as client:
    client.play(${JSON.stringify(game)}, [${entrants}])`;
  return (
    <figure class="code">
      <pre>{code}</pre>
      <figcaption>
        A whole bot, for a server on the usual gRPC port, after{" "}
        <code>pip install ./sdk/python</code>.
      </figcaption>
    </figure>
  );
}
