// Where the app's players are, by cue. The tab keeps it, so that it outlives a reload and a server that is down.

const PLACES = "splitlab.places";
const MOST_PLACES = 20;

function keptPlaces() {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(PLACES)));
  } catch {
    return new Map();
  }
}

function keepPlace(cue, place) {
  const others = [...keptPlaces()].filter(([name]) => name !== cue);
  try {
    sessionStorage.setItem(PLACES, JSON.stringify([...others.slice(-MOST_PLACES), [cue, place]]));
  } catch {
    // The server still has the last step that it was told.
  }
}
