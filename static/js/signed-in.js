// A page made for an account must not outlast its signing out.

// Some browsers restore even a no-store page on Back.
addEventListener("pageshow", (event) => event.persisted && leave());
new BroadcastChannel("kaioi:signed-out").addEventListener("message", leave);

function leave() {
  document.body.hidden = true;
  location.reload();
}
