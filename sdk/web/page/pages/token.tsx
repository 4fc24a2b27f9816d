import { GameRunner } from "odeon-web/v1/game_runner";
import { useWork } from "../loading.js";
import { go, useTitle } from "../location.js";
import { Problem } from "../parts/failure.js";
import { client, token } from "../server.js";

export function TokenPage() {
  useTitle("Token");
  const [work, { busy, error }] = useWork();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const given = `${new FormData(event.currentTarget as HTMLFormElement).get("token")}`.trim();
    work(async () => {
      await client.call(GameRunner.method.listGames, { pageSize: 1 }, { token: given });
      token.value = given;
      go("/");
    });
  }

  return (
    <section class="notice">
      <h1>Token</h1>
      <p>
        Without a token you are a guest, and not every server admits guests. Whoever runs this one
        makes a token with <code>odeon player add NAME</code>. This tab keeps it until it is closed.
      </p>
      <form class="row panel share" onSubmit={submit}>
        <label class="field">
          Your token
          <input name="token" type="password" autoComplete="off" required />
        </label>
        <button type="submit" class="primary" disabled={busy}>
          Use it
        </button>
        {token.value && (
          <button
            type="button"
            onClick={() => {
              token.value = "";
            }}
          >
            Be a guest again
          </button>
        )}
      </form>
      <Problem error={error} />
    </section>
  );
}
