// Which lessons were finished in this browser. Where it keeps nothing, none are.

const PREFIX = "live2048.learnt.";

/** @param {string} lesson */
export function markLearnt(lesson) {
	try {
		localStorage.setItem(PREFIX + lesson, "yes");
	} catch {}
}

/** @type {(lesson: string) => boolean} */
export function isLearnt(lesson) {
	try {
		return localStorage.getItem(PREFIX + lesson) !== null;
	} catch {
		return false;
	}
}
