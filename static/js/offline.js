// The page that shows without a connection waits for the server.

const retryEvery = 2000;

async function tryAgain() {
	const answer = await fetch("/time").catch(() => undefined);
	if (!answer?.ok) return;
	if (location.pathname === "/offline") location.replace("/");
	else location.reload();
}

const timer = setInterval(tryAgain, retryEvery);
addEventListener("online", tryAgain);
// A slow page must not be asked for again and again.
addEventListener("beforeunload", () => clearInterval(timer));
