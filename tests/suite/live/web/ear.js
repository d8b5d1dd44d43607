// Listens to whatever the page sends to the speakers, for a song that is a steady pulse on each beat. A pulse's height
// is its beat plus one, in 256ths.

const EAR = `registerProcessor("ear", class extends AudioWorkletProcessor {
  height = 0;
  length = 0;
  process([[samples = []]]) {
    samples.forEach((sample, index) => {
      if (sample === this.height) return this.length++;
      const beat = Math.round(this.height * 256) - 1;
      if (beat >= 0 && this.length > 400 && sample === 0) this.port.postMessage([beat, currentFrame + index - 960]);
      [this.height, this.length] = [sample, 1];
    });
    return true;
  }
});`;

/** Each pulse's beat, its first frame, and when that reached the speakers by the page's clock. */
const pulses = /** @type {{ beat: number, frame: number, heard: number }[]} */ ([]);
/** The stamp of each key and finger that has gone down, and when the last frame before its arrival was due. */
const strikes = /** @type {[number, number][]} */ ([]);
Object.assign(window, { pulses, strikes });

let lastFrame = 0;
requestAnimationFrame(function note(due) {
  lastFrame = due;
  requestAnimationFrame(note);
});
for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, (event) => strikes.push([event.timeStamp, lastFrame]), true);
}

const { connect } = AudioNode.prototype;
Object.assign(AudioNode.prototype, {
  /** @this {AudioNode} @param {AudioNode} destination */
  async connect(destination) {
    Reflect.apply(connect, this, [destination]);
    const context = /** @type {AudioContext} */ (this.context);
    await context.audioWorklet.addModule(URL.createObjectURL(new Blob([EAR], { type: "text/javascript" })));
    const ear = new AudioWorkletNode(context, "ear", { numberOfOutputs: 0 });
    Reflect.apply(connect, this, [ear]);
    ear.port.onmessage = ({ data: [beat, frame] }) => {
      const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
      pulses.push({ beat, frame, heard: performanceTime + (frame / context.sampleRate - contextTime) * 1000 });
    };
  },
});
