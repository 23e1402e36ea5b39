// Tells this browser's other tabs, which signed-in.js then reloads.

new BroadcastChannel("kaioi:signed-out").postMessage(null);
