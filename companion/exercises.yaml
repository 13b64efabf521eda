# The things to do, step by step. They are model-written, and no clinician has reviewed them.
# `docs/companion.md` explains each field, and `npm test` checks that every name used here exists.

breathe:
  title: Slow breathing
  about: A minute of paced breaths
  start: Breathe with me
  also: [breathing exercise, a breathing exercise, help me breathe]
  picks: ['breath\w*']
  steps:
    settle:
      say:
        - Let's slow things down for a minute. Sit or lie however is comfortable, and let your shoulders drop.
      ask: Tell me when you're ready. You can stop whenever you like.
      answers: { ready: breaths }
      hint: There's no hurry, and no way to get it wrong. Say "ready" when you'd like to begin.
      next: breaths
    breaths:
      say:
        - Breathe in gently for a count of four, then out slowly for six. Don't force it. If you feel dizzy, go back to your own pace.
      ask: Take six breaths like that, and tell me when you're done.
      pace: { in: 4, out: 6, breaths: 6 }
      answers: { done: check }
      hears: { harder: harder }
      hint: Forget the counting, then. Just let each breath out be a little longer than the breath in.
      next: check
    check:
      ask: Let your breath go back to its own pace. How is it now?
      answers: { harder: harder, same: same, easier: easier, again: more }
      next: close
    more:
      ask: Six more, just as gently. In for four, out for six. Tell me when you're done.
      pace: { in: 4, out: 6, breaths: 6 }
      answers: { done: check }
      hears: { harder: harder }
      next: check
    easier:
      ask: I'm glad. A slow breath out is there whenever you need it. We can talk now, or leave it there.
    same:
      ask: That's all right. It doesn't always shift, and you didn't do it wrong. We could try something else, or just talk.
      suggests: [ground, worry]
    harder:
      say:
        - Then let's leave your breath alone. Watching it makes some people feel worse.
        - If you have chest pain, feel faint or can't get enough air, call {emergency}.
      ask: Turning to the room around you may suit you better. Or tell me what's happening.
      suggests: [ground]
    close:
      ask: Thank you for giving it a minute. We can talk now, or leave it there.

ground:
  title: Grounding
  about: Come back to the room, one sense at a time
  start: Help me feel grounded
  also: [grounding, grounding exercise, a grounding exercise, ground me, '5 4 3 2 1', '54321']
  picks: ['ground\w*', senses, room]
  steps:
    see:
      say:
        - Let's come back to where you are, one sense at a time. Skip any that doesn't work for you.
      ask: Look around slowly. What are five things that you can see? Type them, or just notice them and say "done".
      notices: true
      answers: { done: touch }
      hint: Anything will do. A corner, a shadow, the colour of your sleeve.
      next: touch
    touch:
      ask: Now four things that you can feel. Your feet on the floor might be one.
      notices: true
      answers: { done: hear }
      hint: Try the weight of your phone, your clothes on your skin, or the air on your face.
      next: hear
    hear:
      ask: Now listen. What are three sounds, near or far?
      notices: true
      answers: { done: smell }
      hint: Even a quiet room has a hum. Your own breath counts.
      next: smell
    smell:
      ask: Two things that you can smell, or two smells that you like.
      notices: true
      answers: { done: taste }
      next: taste
    taste:
      ask: And one thing that you can taste. A sip of water counts.
      notices: true
      answers: { done: check }
      next: check
    check:
      ask: That's all five. You're here, in this room, on this day. How is it now?
      answers: { harder: harder, same: same, easier: easier }
      next: close
    easier:
      ask: I'm glad. You can do that anywhere, and nobody will notice. We can talk now, or leave it there.
    same:
      ask: That's all right. Sometimes it takes longer. We could try slow breathing, or just talk.
      suggests: [breathe]
    harder:
      ask: I'm sorry. Let's leave it there. It may help to be near someone, or to ring them. And you can tell me what's happening.
    close:
      ask: Thank you for trying it. We can talk now, or leave it there.

panic:
  title: Getting through a panic
  about: Small steps, until it eases
  start: Talk me through a panic
  also: [help me through a panic, help me through a panic attack]
  picks: ['panic\w*']
  offer: If this is panic, we can go through it one small step at a time.
  holds: I hear you. We'll take it one small step at a time.
  steps:
    feet:
      say:
        - We'll go through this together. Panic is frightening, and it does pass.
        - If this is new or different for you, or you have chest pain or feel faint, call {emergency}. If you're driving, pull over first.
      ask: Press your feet into the floor, and feel it hold you. Tell me when you have.
      answers: { done: breaths }
      hint: That's all right. Just rest one hand on something solid, and notice how it feels.
      next: breaths
    breaths:
      ask: Now let your breath out slowly, as if through a straw. Let the next one come in by itself. Do that a few times, and tell me when you're done.
      pace: { in: 3, out: 5, breaths: 5 }
      answers: { done: look }
      hint: Leave your breath as it is, then. You don't have to control it. Say "done" and we'll go on.
      next: look
    look:
      ask: Find one thing near you, and look at it closely. What colour is it?
      notices: true
      answers: { done: wave }
      next: wave
    wave:
      say:
        - You don't have to fight the feeling. It rises, it peaks, and it comes down, often within minutes.
      ask: Let your jaw and your hands go loose, and give it a moment. How is it now?
      answers: { harder: harder, same: same, easier: easier }
      next: same
    same:
      say:
        - That's all right. It can take a while, and you're getting through it.
      ask: Stay with the slow breath out for a little longer. Tell me when you're done.
      pace: { in: 3, out: 5, breaths: 8 }
      answers: { done: check }
      hears: { harder: harder }
      next: check
    check:
      ask: And how is it now?
      answers: { harder: harder, same: lasting, easier: easier, again: same }
      next: lasting
    easier:
      ask: I'm glad it's easing. You may feel shaky or tired for a while, so go gently. We can talk about it, or not.
    lasting:
      say:
        - This is a long one, and that's exhausting. If you can, ask someone to be with you, or ring them.
        - If it doesn't ease, or it feels unlike panic that you've had before, call {emergency}.
      ask: We can try something else, or you can tell me what's happening.
      suggests: [ground, breathe]
    harder:
      say:
        - I'm sorry. I can't tell from here whether this is only panic. If you have chest pain, feel faint or can't get enough air, call {emergency} now.
        - If anyone is nearby, ask them to sit with you.
      ask: We can try something else, or you can tell me what's happening.
      suggests: [ground]

worry:
  title: Putting a worry down
  about: Write it out, and leave it for the night
  start: Help me put a worry down
  picks: [worry, put a worry down]
  offer: If it would help, we could put that worry down for the night.
  steps:
    name:
      say:
        - Let's get it out of your head and into words, so that you don't have to hold it all night.
      ask: What's the worry? Put it just as it sounds in your head.
      keeps: worry
      isNeeded: true
      hint: It doesn't have to be tidy. You could start with "What if…" or "I keep thinking about…"
      next: control
    control:
      ask: I can see why that's hard to put down. It's written here now. Is there anything that you could do about it, even something small?
      keeps: step
      answers: { can-act: step, cannot-act: let-be }
      hint: It could be as small as asking someone, or looking one thing up. And it's fine if there's nothing.
      skips: let-be
      next: when
    step:
      ask: What's the first small step?
      keeps: step
      hint: Something that takes ten minutes or less. One message, one call, one thing written down.
      skips: let-be
      next: when
    when:
      ask: When will you pick it up again? Choose a time when you'll be awake and rested.
      keeps: when
      answers: { morning: planned, afternoon: planned }
      next: planned
    planned:
      say:
        - 'The worry: {worry}'
        - 'Your first step: {step}'
        - 'When: {when}'
      ask: That's enough for tonight. If it comes knocking, you can tell it that it has its time. I hope you get some rest.
    let-be:
      say:
        - 'The worry: {worry}'
        - Some things can't be settled tonight, and that's hard when they matter. Resting doesn't mean that you don't care.
      ask: If it comes back, you can tell it "not now, tomorrow", as often as you need. I hope you get some rest.
      suggests: [breathe]

reframe:
  title: Another side to a thought
  about: Look again at something that you tell yourself
  start: Help me look at a thought
  picks: ['thoughts?', 'refram\w*', another side]
  offer: If you like, we could look at that thought from another side.
  steps:
    thought:
      say:
        - Let's look at it together. This isn't about cheering up, only about being fair to yourself.
      ask: What's the thought, in one sentence?
      keeps: thought
      isNeeded: true
      hint: What do you say to yourself when it stings most? It might start with "I always…" or "They think…"
      next: for
    for:
      ask: What happened that makes it feel true?
      keeps: for
      hint: Just the facts, as a camera would have seen them.
      next: against
    against:
      ask: I can see why it's on your mind. Is there anything that doesn't fit the thought, however small?
      keeps: against
      hint: It's hard to see from inside. Was there a time when it wasn't so, or someone who would disagree?
      next: friend
    friend:
      ask: If someone you love had this thought, what would you say to them?
      keeps: friend
      isVerbatim: true
      hint: Picture them beside you, saying your words. What would you want them to know?
      next: fairer
    fairer:
      ask: With all that in view, how could you put it more fairly? It only needs to be something that you can believe.
      keeps: fairer
      hint: You could start with "It's true that…, and it's also true that…"
      skips: open
      next: close
    close:
      say:
        - 'You began with: {thought}'
        - "What doesn't fit it: {against}"
        - 'What you would tell someone you love: {friend}'
        - 'Your fairer way to put it: {fairer}'
      ask: The first thought may still be louder for a while. Now it isn't the only one.
    open:
      say:
        - 'You began with: {thought}'
        - "What doesn't fit it: {against}"
        - 'What you would tell someone you love: {friend}'
      ask: It's all right not to have other words for it yet. Looking at it at all takes something. We can keep talking, if you like.

decide:
  title: Thinking a decision through
  about: Two options, and your own two lists
  start: Help me with a decision
  also: [help me decide, pros and cons]
  picks: ['deci\w+', 'cho\w+', pros]
  offer: If it would help, we could lay that choice out in two lists.
  steps:
    first:
      say:
        - Let's lay it out in two lists. I won't choose for you.
      ask: What's one of the things that you could do? A few words are enough.
      keeps: first
      isVerbatim: true
      both: second
      otherwise: the first option
      hint: Name the one that comes to mind first, such as "take the job".
      next: second
    second:
      ask: And what's the other? Leaving things as they are counts.
      keeps: second
      isVerbatim: true
      otherwise: the other option
      hint: What happens if you don't do the first?
      next: for-first
    for-first:
      say:
        - Start with {first}.
      ask: What speaks for it? Give me one reason at a time, or several.
      keeps: for-first
      most: 8
      more:
        - What else speaks for it?
        - Anything more? Feelings count as reasons.
        - Anything else?
      hint: What would you gain, or be spared? Small and selfish reasons count too.
      next: for-second
    for-second:
      say:
        - Now {second}.
      ask: What speaks for that one?
      keeps: for-second
      most: 8
      more:
        - What else speaks for it?
        - Anything more? Think of a year from now.
        - Anything else?
      hint: What would you keep, or be spared, that the first would cost you?
      next: weigh
    weigh:
      ask: Of everything that you've named, what matters most to you?
      keeps: most
      hint: Imagine that a coin has chosen for you. Which result would you be hoping for?
      next: close
    close:
      say:
        - "For {first}:\n{for-first*}"
        - "For {second}:\n{for-second*}"
        - 'What matters most: {most}'
      ask: That's where it stands, in your words. The longer list doesn't have to win, and you don't have to settle it this minute.

rehearse:
  title: Planning a hard conversation
  about: Find your words before you need them
  start: Help me plan a conversation
  picks: [conversation, 'plan\w*', 'rehears\w*']
  offer: If you like, we could plan what you want to say.
  steps:
    who:
      say:
        - Let's find your words before you need them. I won't play the other person, but we can get you ready.
      ask: Who do you need to talk to?
      keeps: who
      hint: A first name, or just "my boss", is enough.
      next: point
    point:
      ask: If they take in only one thing, what do you want it to be?
      keeps: point
      isVerbatim: true
      hint: Try finishing this sentence. "I need you to know that…"
      next: opening
    opening:
      ask: How might you begin? Write it as you'd say it. Starting with "I" is often easier to hear than "you".
      keeps: opening
      isVerbatim: true
      hint: One way in is "There's something on my mind. Is now a good time?"
      next: feared
    feared:
      ask: What's the hardest thing that they might say or do?
      keeps: feared
      isVerbatim: true
      hint: Think of the moment that you keep bracing for.
      skips: when
      next: answer
    answer:
      ask: If that happens, what could you say? Asking for a pause is allowed.
      keeps: answer
      isVerbatim: true
      hint: It can be as plain as "I hear that, and this still matters to me."
      next: when
    when:
      ask: When and where would give it the best chance?
      keeps: when
      hint: Think of a time when neither of you is rushed, tired or overheard.
      next: close
    close:
      say:
        - 'Talking to: {who}'
        - 'The one thing: {point}'
        - 'How you might begin: {opening}'
        - 'If it gets hard: {answer}'
        - 'When and where: {when}'
      ask: You can choose your words, though not their answer. If you're afraid of what they might do, your safety comes first, and you don't have to do this alone, or at all.

good-things:
  title: Three good things
  about: Small ones count
  start: Let's do three good things
  also: [three good things, 3 good things]
  picks: [good things, three, 'grat\w+']
  steps:
    things:
      say:
        - Let's find three good things from today. They can be tiny, and they don't cancel out anything hard.
      ask: What's the first?
      keeps: things
      most: 3
      more:
        - That's one. What's another?
        - That's two. Is there one more?
      hint: Some days it's slim pickings. A hot drink, a bit of sky, or something that was less bad than you feared?
      hears: { all-bad: none }
      skips: none
      next: savour
    savour:
      ask: Stay with one of those for a moment. What made it good?
      keeps: why
      hint: Maybe it was who was there, or how it felt, or something that you did to bring it about.
      next: close
    close:
      say:
        - "Good things from today:\n{things*}"
        - 'What made it good: {why}'
      ask: Thank you for telling me. Those were part of today too.
    none:
      say:
        - "Good things from today:\n{things*}"
      ask: Then we won't force it. Some days are only for getting through. You can tell me about this one, if you like.
