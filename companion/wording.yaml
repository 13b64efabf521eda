# What Attune says, outside an exercise, when it is asked for something, and the words that it
# listens for. It is model-written, and no clinician has reviewed it. `docs/companion.md` explains
# each field. A pattern is a regular expression over lower-case words with no punctuation.

# The reader gives a probability for each request. These are the least that count.
certainty:
  # That a message asks for something.
  request: 0.7
  # The same during an exercise, where most messages are answers.
  inside: 0.9
  # That an exercise suits a message which asks for none.
  fits: 0.85

# What else can be asked for. `start` and `also` work word for word, with no reader.
requests:
  calm: { start: Help me calm down }
  abilities: { start: What can you do?, also: [help menu, what can i do here] }
  recap:
    title: A recap
    about: This conversation, in your own words
    start: Recap this conversation
    also: [recap, a recap]
    picks: [recap, summary]
  keep:
    patterns:
      - (?:can you |could you |will you |i want you to )?(?:remember|keep in mind|make a note) (?:that|this) .{8,}
      - (?:can you|could you|will you|i want you to) remember (?:i|im|to) .+ .+
      - (?:can you |could you |will you |i want you to )?remember my .+ (?:is|are) .+
      - (?:could you|will you|i want you to) remember my .+ .+ .+
  remember:
    start: What do you know about me?
    patterns:
      - (?:do|did|dont|can) (?:you|u) (?:still |even )?(?:remember|recall) (?!when (?:you|u) (?:could|used)|the days).+
      - '(?:what ?s|what is|do you know|tell me|say) my name(?: again)?'
      - '(?:when|what day|what time) ?(?:s|is|was) my (?:\w+ )?(?:interview|exam|test|appointment|scan|operation|surgery|flight|birthday|deadline|meeting)(?: again)?'
  forget:
    patterns:
      - '(?:can you |could you |i want you to )?(?:forget|delete|erase|remove|wipe) (?:(?:all )?(?:my|that|the|your|those) (?:name|notes?)(?: about .+)?|what (?:i told you|you know)(?: about .+)?|everything(?: about me| i told you)|me)'
      - '(?:how|where) (?:do|can) i (?:delete|remove|change|edit) (?:a|my|that|the) notes?'
  introduce:
    patterns:
      - (?:what ?s|what is|tell me) (?:your|ur) name|what (?:are you called|(?:do|should|can) i call you)|do you have a name
      - (?:are you|r u|is this|is that|is your name) attune
  history: { start: How have I been this month? }
  just-listen: { start: Just listen, wishes: { mode: listen } }
  help-think: { start: Help me think, wishes: { mode: think } }
  no-questions:
    start: Stop asking questions
    also: [no questions, no more questions]
    patterns: ['(?:stop|quit) asking(?: me)?(?: so many| all these)? questions']
    wishes: { noQuestions: true }
  questions:
    start: You can ask questions again
    patterns:
      ['(?:you can|feel free to|its ok to) ask(?: me)?(?: questions| things)?(?: again| now)']
    wishes: { noQuestions: false }

# During an exercise, a request that the reader hears counts only if it has one of these in it.
asking:
  - (?:can|could|shall|will|would) (?:we|you|u)
  - help me|lets|instead|id rather|please|pls|exercise
  - (?:stop|quit|enough|no more|many) (?:\w+ ){0,3}(?:asking|questions)
  - i (?:just|only) (?:want|need) to (?:vent|rant)
  - im (?:panicking|having a panic attack)

# The same at a step that asks for words meant for someone else, which may well be "can we talk?".
askingInstead: [instead, exercise]

# After the gate has said that it can't advise on one of these, the message still counts as an answer.
answersDespite: [medical, legal]

# Words that may stand before or after an answer, or the words of a request.
fillers: ok|okay|oh|um+|erm|hm+|well|so|and|hi|hiya|hey|heya|hello|actually|honestly|sorry|please|pls|plz|thanks|thank you|ta|now|then|really|lol|tbh|attune

# Words that may stand around one of an exercise's `picks`, when it has just been suggested.
picking: lets|try|do|the|some|slow|a|maybe|yes|yeah|ill|can we|one|thing|exercise

# What a message can mean during an exercise. `tap` is the words on its button. `is` must match the
# whole message, and `has` any part of a short one. `isWords` keeps the tap as the person's answer.
answers:
  leave:
    tap: Leave this exercise
    is:
      - '(?:no |nah )?(?:lets |can we |could we |i want to |i wanna |id like to |just )?(?:stop|exit|cancel)(?: this| here| there| for now)?'
      - '.*\b(?:stop|quit|leave|end|enough of|(?:dont|do not) want to do) (?:the|this) exercise|never ?mind|nvm'
      - '(?:can we|could we|lets|id rather) (?:just talk|just chat|talk instead)(?: instead)?'
  decline:
    is:
      - '(?:lets |can we )?(?:quit|leave it|leave this|end this|stop it|stop that)(?: there| here| for now)?'
      - '(?:thats |ive had )?enough(?: of this| for now)?|forget (?:it|this)|not now|maybe later|no thanks|no thank you|ive changed my mind'
      - '(?:no |nah )?i (?:dont|do not) (?:want to|wanna|feel like)(?: do| doing)?(?: this| it| that)?(?: any ?more| now| right now)?'
      - '(?:no |nah )?(?:can we|could we|lets|i want to|i just want to|id rather|can i) (?:just )?(?:talk|chat|do something else|talk about something else)(?: instead)?'
      - (?:good ?)?(?:night|bye)|night night|(?:i )?(?:gotta|have to|need to|got to) go|(?:im )?(?:going|off) to (?:bed|sleep)
      - '(?:i didnt|i did not|thats not what i) (?:ask for|asked for|mean|meant|want|wanted)(?: this| that| an exercise)?'
  unhelpful:
    is:
      - '(?:this|it|its|thats|this is) (?:just |really |so |a bit )?(?:isnt |not |is not |doesnt |aint )(?:really )?(?:help|helping|work|working|for me)(?: me| at all)?'
      - (?:no |nah )?(?:this is|this feels|thats|how) (?:just |really |so |a bit |kinda )?(?:stupid|silly|dumb|useless|pointless|annoying|rubbish|patronising|patronizing)
      - not (?:helping|working)
  skip:
    tap: Skip
    is:
      [
        '(?:can we |lets )?(?:skip|pass|next)(?: it| this| that)?(?: one)?',
        'id rather not(?: say)?',
      ]
  unsure:
    is:
      - '(?:i )?(?:really |still )?(?:dont|do not) (?:know|understand|get|follow)(?: it| that| this| the question| what you mean| what youre asking| what to (?:say|write|put))?|(?:i )?dunno|idk|no idea|(?:im )?not sure'
      - '(?:i )?(?:cant|cannot)(?: do (?:it|this|that)| think(?: of (?:anything|any|one))?)?'
      - what|huh|eh|how|why|help|like what|such as|what do you mean|(?:give me |for )?(?:an )?example
  nothing:
    is:
      - 'no|nope|nah|not|not yet|none|nothing(?: at all| comes to mind| good| was good| good happened| went well)?(?: today)?'
      - 'there (?:isnt|wasnt|arent|werent) (?:any|anything|one)(?: good)?(?: today)?|there(?:s| is| was) nothing(?: good)?(?: today)?'
      - '(?:no|nope|nah|not really) (?!.* but )(?:i|im|ive|it|its|there|theres|not|nothing|really) .*'
  all-bad:
    is:
      - .*\bnothing (?:good|nice|ever|was good|went (?:well|right))(?!.* (?:but|except|apart) ).*
      - (?:today|it|the day|everything) (?:was|has been|is) (?:just |all |really |so )?(?:awful|terrible|horrible|bad|shit|crap|rubbish)
  assent:
    is: ['yes|yeah|yep|yup|ok|okay|k|sure|maybe|i guess|i think so|go on|right|alright|fine']
  finished:
    tap: That's my list
    is:
      [
        'thats (?:all|it|everything|about it)(?: i (?:have|can think of))?|done|finished|no more|nothing (?:else|more)',
      ]
  ready:
    tap: Ready
    is: ['(?:im |i am )?ready|go|begin|start|lets go']
  done:
    tap: Done
    is: ['(?:ive |i have )?(?:done|did|finished)(?: it| that| them)?|i have|got (?:it|them)']
  easier:
    tap: A bit easier
    has:
      [
        'better|easier|easing|calm\w*|good|ok|okay|alright|fine|nice|help(?:ed|s)|relaxed|passing|slower|less|steadier',
      ]
  same:
    tap: About the same
    has:
      - same|no (?:different|change|better|worse)|still|meh
      - (?:not|never|isnt|dont|didnt|doesnt|hasnt|havent|aint|cant|wont|cannot|far from|hardly|barely|nowhere near|anything but|wish) (?:\w+ ){0,3}(?:better|easier|easing|calm\w*|good|great|ok|okay|alright|fine|nice|relax\w*|passing|slower|less|steadier|help\w*|work\w*|chang\w*)
      - '^(?:no|nope|not really|bad)$'
  harder:
    tap: Not so good
    has:
      [
        '(?<!no |not |not any )(?:worse|harder)',
        '(?<!less )dizzy',
        'awful|terrible|horrible',
        'more (?:anxious|scared|panicky)',
        'less (?:calm|ok|okay|good|relaxed|steady)',
      ]
  again:
    tap: Once more
    is:
      [
        '(?:lets |can we )?(?:go |do it |do that |try )?again|(?:some |a few |one )?more(?: breaths)?|another(?: round| go| one)?|keep going',
      ]
  can-act:
    tap: Yes, there is
    is: ['yes|yeah|yep|maybe|probably|i guess|i think so|i suppose(?: so)?|kind of|sort of']
  cannot-act:
    tap: It's not up to me
    is:
      - '(?:no|nope|nah|not|nothing|i dont think so)(?: tonight| at all| i can do)?'
      - '(?:no|nope|nah|not really|not tonight|i dont think so) (?!(?:.* )?but |idea).*'
      - '(?:no |nope |not really )?(?:\w+ ){0,6}(?:out of my (?:hands|control)|nothing i can do|(?:just|only) (?:have to |got to |gotta )?wait\w*)(?: \w+){0,6}'
  morning: { tap: Tomorrow morning, isWords: true }
  afternoon: { tap: Tomorrow afternoon, isWords: true }

# `{name}` is filled in, and `{name*}` is a list. A wording that ends in where the conversation is
# kept, as in `keep-in-browser`, is used there in place of the plain one.
wordings:
  left: Of course, we can leave it there. We can talk, or not, as you like.
  unhelpful: Thank you for saying so. It doesn't suit everyone, or every night. Let's leave it, and you can tell me what's going on, if you want to.
  resumed: Thank you for telling me. Let's pick up where we were.
  go-ahead: Go ahead, in your own words.

  calm: Let's find something steadying. We could do some slow breathing, ground you in the room, or put a worry down for the night. Choose whichever appeals.
  abilities: "I'm an AI, and mostly I listen. I can also take you through these, a step at a time:\n{exercises*}"
  abilities-wishes: You can tell me to just listen, to help you think, or to stop asking questions.
  abilities-notes: I only know what's in this conversation, and any notes that I've been given.
  abilities-notes-in-browser: I remember what you ask me to keep, and can tell you how your month has looked.
  abilities-limits: I can't look things up, contact anyone, or give treatment or medical advice.

  just-listen: All right. No advice and no fixing. Take as long as you like.
  help-think: All right, let's think it through. Start with the part that feels most tangled. Or we can go step by step through a decision, a hard conversation or a thought.
  no-questions: All right, no more questions. Say as much or as little as you like.
  questions: All right. I'll ask when it seems useful.

  recap: "Here is some of what you've told me, in your own words:\n{said*}"
  recap-end: If I've left out what matters most, tell me.
  recap-empty: There isn't much to go back over yet. Once you've told me more, I can give it back to you in your own words.

  keep: I'll have that for this conversation, but I can't keep a note of it from here.
  keep-in-browser: I can keep that for another day. Tap "Keep this?" under your message, and it goes in your notes.
  forget: I can't take anything out of this conversation. A new one starts without it.
  forget-in-browser: I can't delete anything myself, but you can. Your notes are in the menu, under "What {name} knows", and a conversation can be deleted from the list of them.
  introduce: I'm {name}, an AI that's here to listen.
  name: You asked me to remember that your name is {name}.
  name-said: You told me in this conversation that your name is {name}.
  name-unknown: No, I don't know your name.
  name-unsure: I can't pick that out, and I may not have been told. Here is what I have with a name in it.
  notes-all: "Here is what you've asked me to keep:\n{notes*}"
  notes-more: There are {count} older notes too.
  notes-found: "This is what I have in your notes:\n{notes*}"
  notes-near: "I have no note about just that. The nearest is:\n{notes*}"
  said-found: "In this conversation you said:\n{said*}"
  said-last: "I can't pick that out. The last that you told me here was:\n{said*}"
  notes-none: No, I have no notes about you.
  notes-missing: No, I have no note about that.
  notes-limits: I only know what's in this conversation, and any notes that I've been given.
  notes-limits-in-browser: I don't read our earlier conversations. I only know this one, and what you've asked me to keep. The bookmark under any message keeps it, and the menu leads to all your notes.

  month-unavailable: I can't tell you that. I have no journal to look at here.
  month-empty: I can't tell you that yet. Your journal has no feelings in it for {period}.
  month: "Your journal has feelings on {days} of {period}. These came up most:\n{feelings*}"
  month-feeling: '{feeling}, on {days}'
  month-check-ins: That includes your own check-ins on {days}.
  month-lighter: The last seven days look lighter than the weeks before.
  month-heavier: The last seven days look heavier than the weeks before.
  month-level: The last seven days look much like the weeks before.
  month-unclear: That's too little for me to say whether things are changing.
  month-limits: Unless you chose a feeling yourself, it's my guess from your words. And it only covers the days when you were here, so you know better than I do.

  # Where an organisation has listed its services.
  resource: This may be what you need. You can {ways}.
  resource-named: You can {ways}.
  resource-hours: Its hours are {hours}.
  resource-closed: It's closed just now.
  resource-opens: It's closed just now, and opens on {when}.
  abilities-resources: I can also point you to {names}.

  # The page's own words, around the conversation.
  follow-up: On {day} you asked me to ask about this.
  follow-up-question: How are things with that?
  follow-up-discreet: You asked me to check in with you about now. How are things?

# After "help me think", the first of these not yet asked follows a listener's reply that asks nothing.
thinking:
  - What part of it is in your hands?
  - What have you tried so far?
  - What would you like to be different a week from now?
  - What do you know for sure, and what are you guessing?
  - What would you say to a friend in the same spot?
  - What's the smallest next step?

# What `calm` and `help-think` give to tap.
menus:
  calm: [breathe, ground, panic, worry]
  help-think: [decide, rehearse, reframe]
