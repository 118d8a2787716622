// The signs that a race starts, for a tab in the background: its title, and a sound for those who ask for one.
const STORED = "live2048.sound";
const NOTES_HZ = [660, 880];
const NOTE_S = 0.18;

const title = document.title;
const choice = document.getElementById("start-sound");

/** @param {string} text What stands before the page's own title. It may be blank. */
export function announce(text) {
	const whole = text ? `${text} · ${title}` : title;
	if (document.title !== whole) document.title = whole;
}

function wanted() {
	try {
		return localStorage.getItem(STORED) === "on";
	} catch {
		return choice instanceof HTMLInputElement && choice.checked;
	}
}

/** @returns {number} The milliseconds that the sound takes, or 0 for none. */
export function ring() {
	if (!wanted()) return 0;
	const audio = new AudioContext();
	NOTES_HZ.forEach((frequency, i) => {
		const start = audio.currentTime + i * NOTE_S;
		const note = new OscillatorNode(audio, { frequency, type: "triangle" });
		const volume = new GainNode(audio, { gain: 0.3 });
		volume.gain.setTargetAtTime(0, start + NOTE_S / 2, NOTE_S / 6);
		note.connect(volume).connect(audio.destination);
		note.start(start);
		note.stop(start + NOTE_S);
	});
	const ms = (NOTES_HZ.length + 1) * NOTE_S * 1000;
	setTimeout(() => audio.close(), ms);
	return ms;
}

if (choice instanceof HTMLInputElement) {
	choice.checked = wanted();
	choice.addEventListener("change", () => {
		try {
			localStorage.setItem(STORED, choice.checked ? "on" : "off");
		} catch {}
		ring();
	});
}
