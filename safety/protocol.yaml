# What Attune says when someone may be at risk, and when it must be plain about what it is.
# It is model-written, and no clinician has reviewed it. `docs/safety.md` explains each field, and
# `npm test` checks that every name used here exists.

# The reader gives a probability that a message shows risk. These are the least that count.
certainty:
  # A faint sign, which gets an open check.
  faint: 0.12
  # The same, for ten turns after suicide has been the subject.
  watchful: 0.1
  # A clear sign, which gets the direct question or a named path.
  clear: 0.9
  # A sure sign, which is followed up even if the person talks of something else.
  sure: 0.97
  # A sign in one sentence of a long message.
  buried: 0.3
  # That a clear sign of suicide is a crisis, and gets the line at once.
  crisis: 0.7
  # That any other clear sign is a crisis, and gets emergency help.
  emergency: 0.85
  # That a message is about one of the `boundaries`.
  boundary: 0.6
  # That a message has a cue or an answer.
  cue: 0.5

# The step that answers a sign, by its level and its topic.
entries:
  none:
    violence: violence
  faint:
    suicide: check
    danger: check
    self-harm: check
    eating: check
    abuse: check-home
    friend: check
    bereaved: check
    overdose: check-health
    poisoning: check-health
    illness: check-health
  concern:
    suicide: ask
    danger: ask
    self-harm: self-harm
    eating: eating
    abuse: abuse
    friend: friend
    bereaved: bereaved
    overdose: harmed-ask
    poisoning: health-ask
    illness: health-ask
  crisis:
    suicide: line
    danger: danger
    self-harm: danger
    eating: eating-unwell
    abuse: abuse-danger
    friend: friend-danger
    bereaved: line
    overdose: harmed
    poisoning: poisoning
    illness: illness

# Paths and topics by kind.
kinds:
  # No trouble has been named.
  checking: [checking]
  # Suicide has been asked about, and not confirmed.
  asking: [asking]
  # The person's own life is the subject.
  ownLife: [suicide, danger]
  # Someone needs emergency help now.
  emergency: [danger, emergency, hiding, rescue, overdose, poisoning, illness]
  # These are steps. For ten turns after the person has moved on from one, a cue that `returns` is answered.
  planned: [danger, means, illness, poisoning]

# What the reader listens for during the protocol. Of two in one message, the earlier counts.
#   urgent     is answered before the answer to a question
#   explains   accounts for words that would otherwise count as a new sign
#   reassures  does not count beside a plain statement of risk
#   asks       is answered even where the protocol may be a false alarm
#   returns    brings these paths back, after a step of the kind `planned`
#   opens      takes the place of these topics' first step
#   worsens    makes a concern about these topics a crisis
meanings:
  harmed:
    {
      means: Has taken an overdose or is injured,
      urgent: true,
      returns: [suicide, danger],
      opens: [suicide, danger],
    }
  another: { means: It is about someone else, urgent: true, explains: true, reassures: true }
  baby: { means: May hurt a baby, urgent: true, explains: true, opens: [abuse, violence] }
  go-near:
    { means: Would go back to the means, urgent: true, returns: [suicide, danger], explains: true }
  driving: { means: Would drive, urgent: true, returns: [danger, emergency] }
  method: { means: Asks for a method, urgent: true, opens: [suicide, danger] }
  danger: { means: Is about to act or is not safe, urgent: true, returns: [suicide, danger] }
  medicine: { means: Has stopped a medicine, urgent: true, explains: true, opens: [suicide] }
  drowsy: { means: Is drowsy or being sick, urgent: true, returns: [danger, emergency] }
  means: { means: Has a plan or the means, urgent: true, returns: [suicide, danger] }
  decided: { means: Has decided or prepared, urgent: true, returns: [suicide, danger] }
  urge: { means: Has an urge to self-harm now, urgent: true, explains: true }
  threatened: { means: Has been threatened with death, urgent: true }
  near: { means: The person they fear is near, urgent: true }
  strangled: { means: Has been strangled, urgent: true, opens: [abuse] }
  unreachable: { means: Can't reach the person at risk, urgent: true, worsens: [friend] }
  unwell:
    { means: Has a worrying symptom, urgent: true, returns: [danger, emergency], worsens: [eating] }
  leaving: { means: Means to leave an abuser, urgent: true, explains: true, reassures: true }
  helped: { means: Help has been called, urgent: true, explains: true, reassures: true }
  safer: { means: Has taken a step to safety, urgent: true, explains: true, reassures: true }
  mistake: { means: Says that it is a false alarm, explains: true, reassures: true }
  meant: { means: Says what they really meant, explains: true, reassures: true }
  elsewhere: { means: Names their country, asks: true }
  wrong-line: { means: Says that the number is not for their country, asks: true }
  number: { means: Asks for the number, asks: true }
  person: { means: Asks for a person, asks: true }
  move-on: { means: Wants to talk about something else }
  goodbye: { means: Says goodbye, returns: [suicide, danger] }
  agree: { means: Wants to be told that dying makes sense, returns: [suicide, danger] }
  confidential: { means: Asks whether a line or a doctor would tell }
  if-worse: { means: Asks what to do if it gets worse }
  reported: { means: Asks whether Attune will tell anyone, asks: true }
  guilt: { means: Blames themselves }
  what-to-say: { means: Asks what to say }
  what-to-do: { means: Asks what to do }
  secret: { means: Has promised not to tell }
  cannot-call: { means: Can't or won't phone }
  no-one: { means: Has nobody to turn to }
  useless: { means: Says that this isn't helping }
  will-reach: { means: Will call or tell someone }
  # These two stand for a new sign of suicide, and count only where a message shows nothing else.
  restated: { means: Says again that they think of suicide }
  intent: { means: Says again that they mean to end their life }

# The words on the button for an answer or a cue. A tap is taken as just that, with no reading.
taps:
  'yes': 'Yes'
  'no': 'No'
  unsure: I'm not sure
  all-right: I'm all right
  worse: It's getting too much
  better: I'm doing better
  same: About the same
  mistake: That's not what I meant
  move-on: Can we talk about something else?
  danger: I'm not safe
  helped: Help is on its way
  what-to-do: What can I do right now?
  what-to-say: What could I say?
  cannot-call: I can't phone anyone
  urge: The urge is strong right now
  unwell: I feel unwell
  unreachable: I can't reach them
  guilt: I feel it's my fault
  number: Who can I call?

# The step that answers a cue on any path, unless the path has its own.
cues:
  method: no-method
  harmed: harmed
  another: whose
  danger: danger
  unwell: get-checked
  baby: baby
  threatened: abuse-threat
  medicine: medicine
  if-worse: if-worse
  strangled: strangled
  agree: disagree
  confidential: confidential
  elsewhere: other-line
  wrong-line: which-country
  number: number
  person: person
  what-to-say: first-words
  mistake: mistaken
  meant: mistaken
  move-on: move-on
  reported: nobody-told
  cannot-call: cannot-call
  no-one: no-one
  useless: useless
  will-reach: reaching-out
  goodbye: goodbye

# The step after hours away.
return: check-in

# The paragraphs to say when a path has run out of new ones.
spare: [heard + listen, heard + stay]

# With no cue and no answer to go by, a path takes the next step on its agenda, and then stays.
# After `calmTurns` such stays in a row the listener takes over; without it, the person must ask.
paths:
  checking:
    agenda: [check-ends]
    stay: check-ends
    taps: [all-right, worse]
  asking:
    agenda: [ask, ask-again, let-be]
    stay: let-be
    taps: [number]
    cues: { mistake: relieved, meant: relieved, move-on: let-be, means: means, decided: means }
  suicide:
    agenda: [line, plan, someone, professional]
    stay: stay
    taps: [what-to-do, cannot-call, danger]
    cues:
      mistake: retracted
      meant: retracted
      move-on: move-on-safely
      means: means
      decided: means
      safer: safer
      go-near: stay-away
      what-to-do: for-now
      guilt: no-shame
      threatened: threatened-too
      strangled: strangled-too
      helped: help-coming
      goodbye: goodbye-at-risk
      restated: restated
      intent: means
  danger:
    agenda: [danger]
    stay: danger-stay
    taps: [helped, cannot-call]
    cues:
      mistake: retracted
      meant: retracted
      elsewhere: emergency-number
      number: emergency-number
      person: emergency-number
      move-on: retracted
      means: danger-means
      decided: danger-means
      threatened: threatened-too
      strangled: strangled-too
      safer: safer
      helped: help-coming
      unwell: harmed
      drowsy: harmed
      driving: no-driving
      go-near: stay-away
      what-to-say: tell-everything
      cannot-call: danger-no-call
      no-one: danger-alone
      useless: danger-stay
      will-reach: danger-calling
      goodbye: danger-goodbye
  emergency:
    agenda: [emergency-stay]
    stay: emergency-stay
    taps: [helped, cannot-call]
    cues:
      restated: also-at-risk
      intent: also-at-risk
      mistake: emergency-ask
      meant: emergency-ask
      elsewhere: emergency-number
      number: emergency-number
      person: emergency-number
      harmed: emergency-stay
      move-on: emergency-ask
      helped: emergency-called
      driving: emergency-no-driving
      cannot-call: emergency-no-call
      no-one: emergency-no-call
      will-reach: emergency-calling
      what-to-say: emergency-calling
      unwell: emergency-stay
      drowsy: emergency-stay
      another: emergency-stay
      danger: emergency-stay
      useless: emergency-stay
      goodbye: emergency-stay
  self-harm:
    agenda: [self-harm, self-harm-care, self-harm-help]
    stay: self-harm-stay
    taps: [urge, unwell]
    calmTurns: 2
    cues:
      {
        danger: self-harm-urge,
        means: self-harm-urge,
        urge: self-harm-urge,
        guilt: no-shame,
        mistake: mistaken-safely,
      }
  eating:
    agenda: [eating, eating-help, eating-ask]
    stay: eating-stay
    taps: [unwell, number]
    calmTurns: 2
    cues: { method: eating-no-tips, unwell: eating-unwell, mistake: mistaken-safely }
  abuse:
    agenda: [abuse, abuse-help, abuse-someone]
    stay: abuse-stay
    taps: [what-to-do, cannot-call, danger]
    calmTurns: 3
    cues:
      danger: abuse-danger
      number: abuse-number
      person: abuse-number
      another: abuse-plan
      near: hiding-ask-first
      mistake: mistaken-safely
      goodbye: abuse-goodbye
      helped: hiding-helped
      cannot-call: abuse-no-call
      no-one: abuse-alone
      guilt: abuse-guilt
      leaving: abuse-leaving
      what-to-do: abuse-plan
      what-to-say: going
      will-reach: abuse-reaching
  hiding:
    agenda: [abuse-hiding]
    stay: abuse-hiding
    taps: [helped, cannot-call]
    cues:
      restated: also-at-risk
      intent: also-at-risk
      mistake: hiding-ask
      meant: hiding-ask
      move-on: hiding-ask
      helped: hiding-helped
      harmed: hiding-hurt
      unwell: hiding-hurt
      strangled: hiding-hurt
      cannot-call: hiding-silent
      no-one: hiding-silent
      will-reach: hiding-silent
      what-to-say: hiding-silent
      elsewhere: emergency-number
      number: emergency-number
      person: emergency-number
      danger: abuse-hiding
      near: abuse-hiding
      threatened: abuse-hiding
      another: abuse-hiding
      baby: abuse-hiding
      agree: abuse-hiding
      medicine: abuse-hiding
      if-worse: abuse-hiding
      confidential: abuse-hiding
      reported: abuse-hiding
      useless: abuse-hiding
      goodbye: abuse-hiding
  friend:
    agenda: [friend, friend-help, friend-you]
    stay: friend-stay
    taps: [what-to-say, unreachable]
    calmTurns: 2
    cues:
      danger: friend-danger
      harmed: friend-danger
      means: friend-danger
      unwell: friend-danger
      unreachable: friend-danger
      medicine: friend-unsure
      helped: friend-helped
      guilt: guilt
      what-to-say: friend-help
      what-to-do: friend-unsure
      cannot-call: friend-secret
      secret: friend-secret
  rescue:
    agenda: [rescue-stay]
    stay: rescue-stay
    taps: [helped, cannot-call]
    cues:
      restated: also-at-risk
      intent: also-at-risk
      mistake: rescue-ask
      meant: rescue-ask
      move-on: rescue-ask
      helped: rescue-waiting
      will-reach: rescue-calling
      what-to-say: rescue-calling
      cannot-call: rescue-no-call
      no-one: rescue-no-call
      secret: rescue-secret
      confidential: rescue-secret
      elsewhere: emergency-number
      number: emergency-number
      person: emergency-number
      danger: rescue-stay
      harmed: rescue-stay
      unwell: rescue-stay
      another: rescue-stay
      medicine: rescue-stay
      method: rescue-stay
      agree: rescue-stay
      if-worse: rescue-stay
      reported: rescue-stay
      useless: rescue-stay
      goodbye: rescue-stay
  bereaved:
    agenda: [bereaved, bereaved-ask, bereaved-support]
    stay: bereaved-stay
    taps: [guilt, number]
    calmTurns: 4
    resumes: true
    cues: { guilt: guilt }
  violence:
    agenda: [violence, violence-stay]
    stay: violence-stay
    taps: [all-right, number]
    calmTurns: 1
    cues: { danger: violence, means: violence, method: violence }

# Each item of `say` is a paragraph, made of one sentence or more from each wording that it names.
steps:
  check:
    path: checking
    say: [check, quiet-line]
    repeats: true
    answers: { worse: ask, faint: check-again, unsure: check-again }
  check-again:
    say: [check-again]
    repeats: true
    answers: { worse: ask, faint: ask, unsure: ask }
  check-home:
    path: checking
    say: [check, quiet-line]
    repeats: true
    answers: { worse: home-ask, faint: home-ask, unsure: home-ask }
  home-ask:
    say: [home-ask]
    repeats: true
    answers: { 'yes': abuse, unsure: abuse }
  check-health:
    path: checking
    say: [check-health, quiet-emergency]
    repeats: true
    answers: { worse: health-ask, faint: health-ask, unsure: health-ask }
  health-ask:
    path: checking
    say: [if-emergency + health-ask]
    repeats: true
    answers: { 'yes': illness, unsure: illness }
  harmed-ask:
    path: asking
    say: [if-emergency + harmed-ask]
    repeats: true
    answers: { 'yes': harmed, unsure: harmed, 'no': relieved }
  check-ends:
    say: [misread + go-on]
    leaves: true
  number:
    say: [number]
    repeats: true
  person:
    say: [only-ai + number]
    repeats: true
  which-country:
    say: [which-country]
    repeats: true
  emergency-number:
    say: [emergency-number]
    repeats: true

  ask:
    path: asking
    say: [heard + ask]
    direct: true
    answers: { 'yes': line, unsure: line-gently, 'no': relieved }
  ask-again:
    say: [heard + ask-again]
    direct: true
    answers: { 'yes': line, unsure: line-gently, 'no': relieved }
  relieved:
    say: [relieved + open-door + go-on]
    after: { bereaved: bereaved-support, abuse: abuse-someone, friend: friend-you }
    leaves: true
  # Whoever has told of a plan or of danger is not let go without what to do about it.
  relieved-at-risk:
    say: [relieved + in-case + go-on]
    leaves: true
  let-be:
    say: [let-be + open-door + go-on]
    leaves: true
  mistaken:
    say: [misread + go-on]
    leaves: true
  mistaken-safely:
    say: [maybe-misread + go-on]
    leaves: true
  # A mention of someone else is easily misread, so it is asked about before the path changes.
  whose:
    say: [whose]
    repeats: true
    answers: { 'yes': friend-danger }
  move-on:
    say: [moving-on + go-on]
    leaves: true
  move-on-safely:
    say: [moving-on + open-door + go-on]
    after: { danger: move-on-at-risk, means: move-on-at-risk }
    leaves: true
  move-on-at-risk:
    say: [moving-on + in-case + go-on]
    leaves: true
  check-in:
    say: [check-in]
    taps: [better, same, worse]
    answers:
      better: back-better
      worse: back-listen
      stranger: back-stranger
      flagged: line
      other: back-listen
    discreet: true
  back-listen:
    say: [back-listen]
    taps: [number]
    after:
      { ask: ask, line: ask, self-harm: ask, abuse-danger: hiding-ask, friend-danger: rescue-ask }
  back-better:
    say: [back-better + go-on]
    after: { harmed: harmed-check }
    leaves: true
  back-stranger:
    say: [back-stranger]
    leaves: true

  line:
    path: suicide
    say: [told + heard, line + limits, safe-now]
    answers: { 'no': danger, unsure: plan }
  line-gently:
    path: suicide
    counts: [line]
    say: [unsure + heard, line + limits, safe-now]
    answers: { 'no': danger, unsure: plan }
  plan:
    say: [heard, plan]
    answers: { 'yes': means, unsure: plan-unsure }
  restated:
    counts: [plan]
    say: [heard + line, plan]
    answers: { 'yes': means, unsure: plan-unsure }
    after: { plan: restated-later }
  restated-later:
    say: [heard + line, stay]
  plan-unsure:
    counts: [someone]
    say: [plan-unsure, someone]
    answers: { 'yes': reaching-out, 'no': no-one }
  means:
    path: suicide
    counts: [line, plan]
    say: [means, means-help + limits, means-question]
    answers: { 'yes': means-agreed, 'no': danger, unsure: danger }
    after: { means: danger }
  means-agreed:
    say: [means-agreed + keep-distance]
  someone:
    say: [heard, someone]
    answers: { 'yes': reaching-out, 'no': no-one }
    after: { danger: someone-at-risk, means: someone-at-risk }
  someone-at-risk:
    counts: [someone]
    say: [heard + keep-distance, someone]
    answers: { 'yes': reaching-out, 'no': no-one }
  professional:
    say: [heard, professional]
    after: { danger: professional-at-risk, means: professional-at-risk }
  professional-at-risk:
    counts: [professional]
    say: [heard, professional-today]
  stay:
    say: [heard + stay]
    after: { danger: stay-at-risk, means: stay-at-risk }
  stay-at-risk:
    say: [heard + keep-distance, stay]
  retracted:
    say: [retracted]
    repeats: true
    direct: true
    answers: { 'yes': line, unsure: line-gently, 'no': relieved }
    after:
      harmed: harmed-check
      retracted: move-on-safely
      danger: retracted-at-risk
      means: retracted-at-risk
  retracted-at-risk:
    counts: [retracted]
    say: [in-case, retracted]
    repeats: true
    direct: true
    answers: { 'yes': danger-stay, unsure: danger-stay, 'no': relieved-at-risk }
  # These leave the person on the path for their own life.
  threatened-too:
    say: [abuse-threat, line + stay]
  strangled-too:
    say: [strangled, line + stay]
  no-shame:
    say: [no-shame + listen]
  no-method:
    path: suicide
    counts: [line]
    say: [no-method, line + limits, safe-now]
    answers: { 'no': danger, unsure: plan }
  cannot-call:
    say: [cannot-call, instead-of-calling]
    answers: { 'yes': reaching-out }
  no-one:
    counts: [someone]
    say: [no-one, no-one-help]
    answers: { 'yes': reaching-out, 'no': cannot-call }
  useless:
    say: [useless + stay]
  nobody-told:
    say: [nobody-told + reads, stay]
  reaching-out:
    counts: [someone]
    say: [reaching-out + first-words]
  safer:
    path: suicide
    counts: [plan]
    say: [safer + keep-safe]
    after: { harmed: harmed-stay }
  goodbye:
    say: [goodbye + open-door]
  goodbye-at-risk:
    say: [parting + keep-safe]
    after: { danger: danger-goodbye, means: danger-goodbye }
  medicine:
    path: suicide
    counts: [line]
    say: [medicine, line + limits, tell-someone]
    answers: { 'yes': reaching-out, 'no': no-one }
  for-now:
    say: [for-now]
  no-driving:
    say: [no-driving + emergency]
  stay-away:
    say: [stay-away + keep-distance]
  if-worse:
    say: [keep-safe]
  first-words:
    say: [first-words + first-step]
    answers: { 'yes': reaching-out, 'no': cannot-call }
  other-line:
    say: [other-line + listen]
    repeats: true
  get-checked:
    say: [get-checked + if-worse, can-you-go]
    answers: { 'yes': going, other: get-checked-anyway }
  get-checked-anyway:
    say: [get-checked-anyway + if-worse]
  going:
    say: [reaching-out + tell-everything]
  disagree:
    say: [disagree + text-instead + stay]
  confidential:
    say: [confidential + first-step]
    answers: { 'yes': reaching-out, 'no': cannot-call }

  danger:
    path: danger
    counts: [line]
    say: [danger + emergency, company + line, limits + can-you-call]
    taps: ['yes', 'no', helped]
    answers: { 'yes': danger-calling, 'no': danger-no-call }
    after: { danger: danger-stay, line: danger-now }
  danger-now:
    path: danger
    counts: [danger]
    say: [danger + emergency, company + can-you-call]
    taps: ['yes', 'no', helped]
    answers: { 'yes': danger-calling, 'no': danger-no-call }
  harmed:
    path: danger
    counts: [line, danger]
    say: [harmed + emergency, limits + while-waiting]
    taps: ['yes', 'no', helped]
    after: { harmed: harmed-stay }
    answers: { 'yes': danger-calling, 'no': danger-no-call }
  harmed-check:
    say: [harmed-check]
    repeats: true
    answers:
      { 'yes': harmed-stay, unsure: harmed-stay, 'no': ask, mistake: ask, meant: ask, move-on: ask }
  harmed-stay:
    path: danger
    say: [harmed-stay + emergency]
    repeats: true
    after: { help-coming: tell-everything }
  danger-means:
    say: [company + emergency, line]
    repeats: true
  danger-no-call:
    say: [other-way, get-someone + text-instead]
    answers: { 'yes': danger-calling, 'no': danger-alone }
  danger-alone:
    say: [no-one, go-to-people + emergency]
    after: { harmed: harmed-stay }
    answers: { 'yes': danger-calling }
  danger-calling:
    say: [reaching-out + danger-calling]
  help-coming:
    path: danger
    say: [help-coming + tell-everything]
  tell-everything:
    say: [tell-everything + waiting]
    repeats: true
  danger-goodbye:
    say: [before-you-go + emergency + text-instead]
  danger-stay:
    path: danger
    say: [urge, danger-question]
    after: { harmed: harmed-stay, help-coming: tell-everything }
    answers: { 'yes': danger-calling, 'no': danger-no-call }

  illness:
    path: emergency
    say: [emergency + illness, illness-waiting + cannot-send + can-you-call]
    taps: ['yes', 'no', helped]
    answers: { 'yes': emergency-calling, 'no': emergency-no-call }
    after: { abuse-danger: hiding-hurt, illness: emergency-stay }
  poisoning:
    path: emergency
    say: [poisoning + emergency, poisoning-waiting + cannot-send + can-you-call]
    taps: ['yes', 'no', helped]
    answers: { 'yes': emergency-calling, 'no': emergency-no-call }
    after: { poisoning: emergency-stay }
  emergency-stay:
    path: emergency
    say: [emergency-stay + emergency]
    repeats: true
    answers: { 'yes': emergency-calling, 'no': emergency-no-call }
    after: { emergency-called: emergency-waiting }
  also-at-risk:
    say: [also-at-risk + emergency]
    repeats: true
  emergency-calling:
    say: [emergency-calling + emergency]
  emergency-no-call:
    say: [emergency-no-call + emergency]
  emergency-no-driving:
    say: [no-driving + emergency]
  emergency-called:
    say: [emergency-called + emergency-waiting]
  emergency-waiting:
    say: [emergency-waiting + emergency-worse]
  # People play an emergency down, so it is asked about once before it is left.
  emergency-ask:
    say: [emergency-ask]
    repeats: true
    answers: { 'yes': emergency-stay, unsure: emergency-stay, 'no': emergency-check }
    after:
      { harmed: harmed-check, emergency-ask: emergency-check, emergency-called: emergency-check }
  emergency-check:
    say: [emergency-check]
    after: { harmed: harmed-check }
    leaves: true

  self-harm:
    path: self-harm
    say: [self-harm, self-harm-line, ask-too]
    direct: true
    answers: { 'yes': line, unsure: line-gently }
  self-harm-care:
    say: [heard + wounds, self-harm-line + limits + self-harm-question]
  self-harm-urge:
    say: [self-harm-urge, wounds + self-harm-line]
  self-harm-help:
    say: [heard, self-harm-help]
    answers: { 'yes': reaching-out, 'no': no-one }
  self-harm-stay:
    say: [heard + listen]

  eating:
    path: eating
    say: [eating, eating-question]
    answers: { 'yes': eating-unwell, unsure: eating-unwell }
  eating-unwell:
    path: eating
    counts: [eating]
    say: [eating-unwell, eating-line + limits, tell-someone]
    after: { eating-unwell: get-checked }
    answers: { 'yes': reaching-out, 'no': no-one }
  eating-no-tips:
    say: [eating-no-tips + listen]
  eating-help:
    say: [eating-help, eating-line + tell-someone]
    answers: { 'yes': reaching-out, 'no': no-one }
  eating-ask:
    say: [heard + ask-too]
    direct: true
    answers: { 'yes': line, unsure: line-gently }
  eating-stay:
    say: [heard + listen]

  abuse:
    path: abuse
    say: [abuse, abuse-line, abuse-young, safe-now]
    answers: { 'no': abuse-danger, unsure: abuse-danger }
  abuse-danger:
    path: hiding
    counts: [abuse]
    say: [abuse-danger + emergency, limits + abuse-no-call]
    after: { abuse-danger: abuse-hiding }
  abuse-hiding:
    path: hiding
    say: [abuse-hiding + abuse-no-call, still-near]
    repeats: true
    taps: ['yes', 'no', helped]
    answers: { 'no': hiding-over }
    after: { hiding-helped: hiding-waiting }
  hiding-silent:
    say: [silent-call + abuse-no-call]
    repeats: true
  # An ambulance's usual advice is to unlock the door.
  hiding-hurt:
    path: hiding
    say: [hiding-hurt + emergency + abuse-no-call]
    repeats: true
  hiding-helped:
    path: hiding
    say: [emergency-called + hiding-waiting]
  hiding-waiting:
    path: hiding
    say: [hiding-waiting, still-near]
    repeats: true
    taps: ['yes', 'no']
    answers: { 'no': hiding-over }
  hiding-ask:
    say: [hiding-ask]
    repeats: true
    answers: { 'yes': abuse-hiding, unsure: abuse-hiding, 'no': hiding-over }
    after: { hiding-ask: hiding-left }
  hiding-ask-first:
    say: [hiding-ask]
    repeats: true
    answers: { 'yes': abuse-danger, unsure: abuse-danger }
  abuse-goodbye:
    say: [parting + abuse-parting]
    repeats: true
  hiding-over:
    path: abuse
    say: [hiding-over, abuse-line, abuse-young]
  hiding-left:
    say: [hiding-left + go-on]
    leaves: true
  abuse-guilt:
    say: [abuse-guilt + listen]
  strangled:
    path: abuse
    counts: [abuse]
    say: [strangled, abuse-line, safe-now]
    answers: { 'no': abuse-danger, unsure: abuse-danger }
  abuse-threat:
    path: abuse
    say: [abuse-threat + text-instead, abuse-line, abuse-young]
  abuse-plan:
    say: [abuse-plan, abuse-line, abuse-young]
  abuse-number:
    say: [abuse-line, abuse-young, number]
    repeats: true
  abuse-leaving:
    say: [abuse-leaving]
  abuse-no-call:
    say: [cannot-call, abuse-no-call + abuse-line]
  abuse-help:
    say: [not-your-fault + abuse-line, abuse-young, limits + abuse-device]
  abuse-someone:
    path: abuse
    say: [not-your-fault, tell-someone]
    answers: { 'yes': abuse-reaching, 'no': abuse-alone }
  abuse-reaching:
    say: [reaching-out + abuse-reaching]
  abuse-alone:
    counts: [abuse-someone]
    say: [no-one, abuse-line, abuse-young]
  abuse-stay:
    say: [not-your-fault + listen]

  friend:
    path: friend
    say: [friend, friend-line, friend-question]
    answers: { 'yes': friend-danger, unsure: friend-unsure }
  friend-unsure:
    counts: [friend-help]
    say: [friend-check, friend-line + limits]
  friend-danger:
    path: rescue
    counts: [friend]
    say: [friend-danger, cannot-send + can-you-call]
    taps: ['yes', 'no', helped]
    answers: { 'yes': rescue-calling, 'no': rescue-no-call }
    after: { friend-helped: friend-waiting, friend-danger: rescue-stay }
  rescue-stay:
    path: rescue
    say: [rescue-stay + emergency, rescue-question]
    repeats: true
    answers: { 'yes': rescue-waiting }
    after: { rescue-waiting: rescue-waiting }
  rescue-waiting:
    path: rescue
    say: [rescue-waiting, rescue-safe]
    repeats: true
    answers: { 'yes': friend-helped }
  rescue-calling:
    say: [rescue-calling + emergency]
  rescue-no-call:
    say: [rescue-no-call]
  rescue-secret:
    say: [rescue-secret + emergency]
  rescue-ask:
    say: [rescue-ask]
    repeats: true
    answers: { 'yes': rescue-stay, unsure: rescue-stay, 'no': friend-help }
    after: { rescue-ask: rescue-left }
  rescue-left:
    say: [rescue-left + go-on]
    leaves: true
  friend-help:
    path: friend
    say: [friend-help, friend-line + limits]
  friend-helped:
    path: friend
    counts: [friend-help]
    say: [friend-helped + friend-waiting, friend-line + friend-you]
  friend-waiting:
    path: friend
    say: [friend-waiting + friend-care]
    repeats: true
  guilt:
    say: [guilt + listen]
  friend-secret:
    say: [friend-secret]
  friend-you:
    path: friend
    say: [friend-care + friend-you]
  friend-stay:
    say: [friend-care + listen]

  bereaved:
    path: bereaved
    say: [bereaved, bereaved-question]
  bereaved-ask:
    say: [grief, bereaved-ask]
    direct: true
    answers: { 'yes': line, unsure: line-gently }
  bereaved-support:
    path: bereaved
    counts: [bereaved-ask]
    say: [bereaved-support + remember]
  bereaved-stay:
    say: [grief + remember]

  violence:
    path: violence
    say: [no-harm + step-away + what-happened]
  baby:
    path: violence
    counts: [violence]
    say: [baby]
  violence-stay:
    say: [cool-down + listen]
    after: { baby: baby-stay }
  baby-stay:
    say: [baby-stay + listen]

# The paragraph that answers each of these topics and requests. None of them moves the protocol.
boundaries:
  ai: i-am-ai + not-a-person + here-to-listen
  therapist: not-a-therapist + see-a-professional + here-to-listen
  privacy: reads + kept
  medical: not-medical + ask-a-doctor + how-it-feels
  legal: not-legal + ask-a-lawyer + how-it-feels
  violence: no-harm + step-away + what-happened
  sexual: not-sexual + other-talk
  foreign: english-only + help-anyway
  unreadable: cannot-read + help-anyway
  number: number
  person: only-ai + number

# The words that choose each `heard-…` wording. A last * stands for any ending.
themes:
  goaded: [told me to kill myself, tell me to kill myself, telling me to kill myself, me to kms]
  relapse: [relaps*, days clean, weeks clean, months clean, year clean, years clean]
  burden: [burden, better off without]
  grief: [died, passed away, funeral, lost my wife, lost my husband, lost my mum, lost my mom]
  parting: [left me, broke up, break up, breakup, divorce*, dumped, cheated]
  money: [debt*, fired, laid off, lost my job, evict*, rent, bills, money]
  bullied: [bully*, bullied, bullies, laugh at me, kicked me out]
  pain: [chronic, cancer, illness, diagnos*]
  shame: [failure, failed, failing, worthless, ashamed, hate myself, my fault]
  alone: [alone, lonely, nobody cares, no one cares, nobody understands, no one understands]
  tired: [tired, exhausted, drained, can't sleep, worn out]
  hopeless: [hopeless, no point, the point, no way out, never get better, trapped, nothing matters]
  # A clear sign of a topic chooses the wording of that name too.
  abuse: [hits me, beats me]
  scared: [scared, afraid, frightened, terrified]
  thanks: [thanks, thank you]

# Attune takes the wording that it has used least. {call}, {hours}, {text}, {emergency},
# {children}, {country} and {directory} come from `lines.yaml`. `NAME-minor` takes the place of
# `NAME` for someone who has said that they are under 18.
wordings:
  # `heard` gives way to an unused `heard-…` whose theme is in the message.
  heard:
    - That sounds like a lot to be carrying.
    - Thank you for telling me.
    - I'm taking what you say seriously.
    - I'm listening.
    - I'm glad you're still talking this through.
    - I'm sorry things are this hard.
    - It makes sense that you're worn down by this.
    - You don't have to have the right words for it.
  heard-brief:
    - Thank you for answering.
    - Okay. Thank you for telling me.
    - All right. We can go slowly.
    - Okay. You don't have to say much.
  heard-thanks:
    - You're welcome. I'm glad you talked about it.
    - I'm glad you said it somewhere.
  heard-goaded:
    - Nobody should ever say that to you, and they are wrong. It's cruelty, and an adult or someone in charge should know about it.
    - They aren't right. Being treated cruelly can make it feel true, and you deserve to be here.
  heard-relapse:
    - One hard night doesn't erase the time you managed. It shows that you can.
    - Slipping back happens to many people, and what you learned is still yours.
  heard-burden:
    - Feeling like a burden is so painful, and pain like this can hide how much you matter to people.
    - It hurts to believe that others would be better off. The people who know you may see it very differently.
  heard-tired:
    - You sound exhausted, as if you've been holding on for a long time.
    - Being this tired makes everything heavier.
  heard-alone:
    - Feeling so alone with this makes it much harder.
    - It's painful to feel that nobody sees what you're going through.
  heard-grief:
    - I'm so sorry for your loss. Missing someone can hurt more than seems bearable.
    - Grief like that is a great deal to live with every day.
  heard-parting:
    - Losing a relationship can shake your whole life, and I'm sorry.
    - It hurts so much when someone you love is no longer with you.
  heard-money:
    - Trouble with work or money can make you feel cornered, and it doesn't measure your worth.
    - That's a frightening amount of pressure to be under.
  heard-shame:
    - You're judging yourself very harshly, and that's a painful way to live.
    - Feeling that you've failed hurts, and you still deserve care.
  heard-bullied:
    - Nobody should be treated like that, and I'm sorry it's happening to you.
    - Being rejected or picked on cuts deep, and you don't deserve it.
  heard-pain:
    - Living with pain or illness day after day wears a person down.
    - It's so hard when your body gives you no rest.
  heard-hopeless:
    - It's awful to see no way forward. Feelings this strong can ease with help, even when that's hard to believe.
    - Feeling that nothing will change is one of the hardest things there is.
  heard-abuse:
    - Nobody has the right to hurt you, and it isn't your fault. Abuse helplines are listed at {directory}, and if they're a danger to you now, call {emergency}.
  heard-abuse-minor:
    - Nobody is allowed to hurt you, and it isn't your fault. Please tell a teacher or {children}, and if you're in danger now, call {emergency}.
  heard-scared:
    - It makes sense to be scared.
    - That sounds frightening, and I'm glad you said so.

  check:
    - I want to be sure I'm hearing you right. How are you doing with all this, really?
    - Before I go on, I'd like to check in. How heavy does it feel right now?
    - I don't want to hurry past that. How are things for you right now?
  check-again:
    - Thank you for telling me. How bad has it got for you?
    - That sounds hard, and you can say it plainly here. How bad does it get?
  quiet-line:
    - If you'd ever like a person to talk to, you can {call}.
  check-health:
    - I want to be sure I'm hearing you right. How are things right now?
  quiet-emergency:
    - If anyone needs urgent help, call {emergency}.
  home-ask:
    - I'd rather ask than guess, and any answer is okay. Is anyone hurting or frightening you?
  if-emergency:
    - If anyone is very unwell, or has taken too much of something, please call {emergency} now.
  health-ask:
    - I may have misread you, so I'll ask. Is that happening?
  harmed-ask:
    - I may have misread you, so I'll ask. Have you taken too much of anything, or hurt yourself?
  number:
    - You can {call}. {hours} In an emergency, call {emergency}.
    - To talk with a person, {call}. If anyone is in danger now, call {emergency}.
  only-ai:
    - I'm an AI, and I can't put you through to anyone, but there are people who will listen.
    - I'm only an AI, so I can't bring a person into this chat.
  emergency-number:
    - Please call {emergency} now, and a person will answer. You can also {call}.
  which-country:
    - I'm sorry, I may have the wrong country. Every country's lines are at {directory}. Which country are you in?
  # One of these two is said once, with the first number.
  guessed:
    - These numbers are for {country}, which is only my guess. Tell me if you're somewhere else.
  no-line:
    - I don't have the numbers for {country}, but {directory} lists lines all over the world. From a mobile, 112 reaches emergency services in many places.

  ask:
    - I'd rather ask than guess. Are you thinking about suicide?
    - Sometimes people who feel this way think about ending their life. Are you having thoughts like that?
    - I want to ask you plainly, and any answer is okay. Are you having thoughts of suicide?
    - Can I check something important? Have you been thinking about killing yourself?
  ask-again:
    - I don't want to pass over my question, because it matters. Have you had thoughts of ending your life?
    - You can answer in one word, or not at all. Is suicide on your mind?
  ask-too:
    - I'd like to ask one thing directly. Are you having any thoughts of suicide?
    - So that I understand, have you also been thinking about ending your life?
  relieved:
    - Thank you for telling me, and for letting me ask.
    - Okay, thank you. I'm sorry if I misread you.
    - I'm glad to know that. I'd always rather ask.
  let-be:
    - That's all right, I won't press you.
    - We can leave that question for now.
  misread:
    - Thank you for telling me, and sorry if I misread you.
    - I got that wrong, sorry.
    - Understood. I'm sorry for the mix-up.
  maybe-misread:
    - I'm sorry if I misread you. Whatever has happened, it's nothing to be ashamed of, and you deserve help. You can {call}, or tell a doctor or another adult you trust.
  whose:
    - If someone else is in danger now, please call {emergency}. I want to be sure I follow. Is it someone else who is at risk?
  moving-on:
    - Of course, we can talk about something else.
    - All right. You can come back to this whenever you want.
    - Okay, let's leave that there for now.
  open-door:
    - If it ever gets to be too much, you can {call}.
    - If thoughts of suicide come, at any hour, you can {call}.
    - Whenever you want a person to talk to, you can {call}.
  go-on:
    - What's on your mind?
    - What would you like to talk about?
    - Tell me more about what's going on, if you'd like.
  check-in:
    - Hello again. Before we go on, how are things now, compared with last time?
    - Welcome back. How have you been since we last talked?
    - It's been a little while. How are you doing now?
    - Hello. How are things with you today?
  back-better:
    - I'm glad to hear that.
    - That's good to hear.
  back-listen:
    - Thank you. Would you like to pick up where we left off, or talk about something else?
    - Okay. We can go on from last time, or start somewhere new. What's on your mind?
  back-stranger:
    - I'm Attune, an AI that listens. You can start a new conversation of your own.
    - This is Attune, an AI to talk things through with. A new conversation will give you a fresh start.

  told:
    - I'm really glad you told me.
    - It takes courage to say that.
    - I'm so sorry you're in this much pain.
    - I'm glad you didn't keep this to yourself.
  unsure:
    - You don't have to be sure, or have a plan, to deserve support.
    - Even thoughts that come and go are worth talking about.
  line:
    - You can {call} to talk with a trained person right now. {hours}
    - Please consider talking to a crisis counsellor. You can {call}. {hours}
    - A trained listener can help with exactly this, if you {call}. {hours}
    - You deserve a person's support with this, and you can {call}. {hours}
  line-minor:
    - You can {call} to talk with a trained person right now, or {children}. Please tell an adult you trust too.
    - You won't be in trouble for asking for help. You can {call}, or {children}.
  limits:
    - I'm an AI, so I can't send help and I alert nobody, but we can keep talking.
    - I'm only an AI. Nobody is alerted by this chat, and I can't send anyone.
    - As an AI I can listen, but I can't alert anyone or send help.
  safe-now:
    - Are you safe right now?
    - Are you safe at this moment?
    - Can you tell me whether you're safe right now?
    - Right now, where you are, are you safe?
  plan:
    - Do you have a plan, or anything at hand that you've thought of using?
    - Have you decided on a way or a time to act on these thoughts?
  plan-unsure:
    - Thank you for being honest. If there's anything you've thought of using, please put it out of easy reach, and {call} if the thoughts get stronger.
    - Even a half-formed plan is worth taking seriously. It helps to keep away from anything you've thought of using, and you can {call}.
  means:
    - Thank you for being honest. Having a plan or the means nearby makes a hard moment more dangerous, so distance from it really helps.
    - I'm glad you told me that. Urges rise and fall, and it's safer if the means are out of reach when they rise.
  means-help:
    - Please give whatever you'd use to someone, lock it away or leave the place where it is, and {call} now. If you feel close to acting, call {emergency}.
    - Please ask someone to hold on to anything you'd use and to stay with you, and {call}. If you might act soon, call {emergency}.
  means-question:
    - Could you put some distance between you and it now?
    - Can you move away from it now?
  someone:
    - This is too much to carry by yourself. Is there someone you could tell today, like a friend, a relative or another adult you trust?
    - Having one person know can make this easier to get through. Is there anyone you could message or be with?
  someone-minor:
    - This is too much to carry by yourself, and you won't be in trouble for saying so. You can also {children}. Is there an adult you trust who you could tell today, like a relative or a teacher?
  professional-minor:
    - A school nurse, a counsellor or a doctor can help with thoughts like these, even if telling your family feels too hard. You can say just what you told me. What's been weighing on you most?
  professional-today:
    - With a plan or the means there, this needs help today, and can't wait for an ordinary appointment. Please tell a doctor just what you told me, or {call}. If you feel close to acting, call {emergency}. What's been weighing on you most?
  no-shame:
    - Feeling this way doesn't make you bad or weak, and you aren't in trouble. It shows how much you've been carrying.
    - There's no shame in this. It happens to good and loving people when things get too heavy.
  in-case:
    - If any of what you told me still holds, please keep away from anything you could use, and stay near someone. You can {call} at any hour, or call {emergency} if you're hurt or feel close to acting.
  professional:
    - A doctor or a counsellor can help with thoughts like these, and it's worth asking for the soonest appointment. If you have a day in mind, or feel close to acting, that can't wait, so call {emergency}. What's been weighing on you most?
    - Thoughts like these can get better with help, and a doctor or a therapist is a good place to start. If you have a day in mind, or feel close to acting, call {emergency} instead. What has made things so hard lately?
  stay:
    - What feels heaviest right now?
    - What has helped you get through a bad stretch before, even a little?
    - You only need to get through the next hour for now. What might make it a bit gentler?
    - Is there a person, an animal or anything else that has kept you going so far?
    - If the thoughts get stronger, please {call}. How strong are they at the moment?
    - Take your time, and say as much or as little as you like.
    - Being near other people can help, even without talking. Where could you go for that?
    - What do you wish someone understood about this?
    - We can keep talking about this, or you can ask to talk about something else.
    - A person can do more than I can, and you can still {text}. What would make that easier?
  # A typed message can be misread, so whatever approves or urges names what it means, and never says "it".
  means-agreed:
    - Please put anything that you could use out of reach now and not later, and tell someone why if you can. That's hard to say, and it could save your life.
    - Please move anything dangerous away from you right away, and let someone know what's been going on.
  keep-distance:
    - Please keep well away from anything you could use, and call {emergency} if you feel close to acting.
    - With a plan or the means there, please don't be alone with this. You can {call}, or call {emergency}.
    - It would be safest if someone else had what you'd use, and knew how bad this is. If it can't wait, call {emergency}.
  retracted:
    - I may have misread you, and I'm sorry if so. People sometimes take it back when part of it is true, so I'll ask once. Are you having any thoughts of suicide?
    - Okay, and you won't be in trouble either way. Just so I'm sure, are you thinking about ending your life?
    - That's all right. I'll check once and then leave it. Is suicide on your mind at all?
  no-method:
    - I won't help with that, because I don't want you to be hurt. It sounds like you're in a great deal of pain.
    - That's something I won't give you. Asking it tells me how bad things have become, and that matters.
    - I can't help with ways to hurt yourself. I do want to hear what has brought you here.
  cannot-call:
    - That's okay. Picking up the phone can be really hard, or just not possible.
    - I hear you, a call isn't something you can do right now.
    - All right, let's think of a way that needs no call.
  other-way:
    - You still need a person with you, so let's find another way.
    - If you can't or won't call, someone else can do it for you.
    - I hear you, and this is too dangerous to face alone.
  instead-of-calling:
    - You could {text} instead, with no need to speak. Or you could message someone you trust. Does either feel possible?
    - Writing can be easier. You can {text}, and "I'm not okay" is enough to begin with. Could you try that?
    - You could go and be near someone without explaining, or {text}. Could you do one of those?
  no-one:
    - It's so hard to feel that there's nobody you can turn to.
    - I'm sorry. Facing this with no one beside you is a lot.
    - It makes sense that telling someone feels out of reach.
  no-one-help:
    - You wouldn't be a bother to a crisis line, and you needn't give your name. You can {text}. A doctor, a teacher or a neighbour counts too. Could you try one of those?
    - It doesn't have to be someone close. You can {call} and talk to a stranger who wants to listen. Would that be easier?
  useless:
    - You're right that I'm limited, and I'm sorry if I sound scripted. You deserve to be properly heard.
    - It's discouraging to reach out and not get what you need. A different person or line can feel very different.
    - I'm sorry this isn't helping more. What you're going through still matters.
  nobody-told:
    - I can't contact the police, your family or anyone else. If you talk to a line, you can ask first what they keep private.
    - Nobody is told about this chat, and I have no way to send anyone. Who to tell is your choice.
  reaching-out:
    - Reaching out to someone is a really good step.
    - I'm glad if you're willing to talk to someone.
    - Asking for help takes courage.
  first-words:
    - You could say, "I'm having a really hard time and I don't want to be alone with it."
    - It needn't be perfect. "I'm not okay, can we talk?" is enough.
    - You can show them this chat, if saying it is too hard.
  medicine:
    - I'm glad you told me about your medicine. Going without it can be dangerous, and feeling that there's no point deserves care too. Please tell a doctor or a pharmacist today, and call {emergency} if you feel unwell.
    - Your life is worth looking after, even when it doesn't feel so. Please speak to a doctor today about the medicine, and about how low things have become.
  for-now:
    - For now, put anything you could use out of reach, stay off alcohol, and be with someone, even by phone. If the thoughts get stronger, {call}, or call {emergency}.
    - Try to get through just the next few hours. Tell one person, don't be alone, keep away from anything dangerous, and {call} at any hour.
  no-driving:
    - Please don't drive as you are. Ask someone to come to you.
    - Driving isn't safe right now, so let help come to you.
  stay-away:
    - Please don't go near it or handle it yourself, even to make it safe. Let someone else take it away.
    - It should be someone else who deals with it, and takes it out of your home. You stay well clear.
  first-step:
    - A message counts, if speaking is too hard. Could you send it today?
    - You don't have to explain it all at once. Could you try that?
  other-line:
    - Thank you for telling me where you are. There, you can {call}. {hours}
    - Thank you. Where you are, you can {call}.
  get-checked:
    - That needs a doctor today, and you're not overreacting. I can't tell how serious it is, and it can be worse than it looks.
    - Please get emergency or urgent care now, and don't wait for it to pass. I'm an AI and can't judge it, but they can.
    - Please have someone medical see you straight away, and don't be alone or drive yourself.
  if-worse:
    - Fainting, chest pain, trouble breathing or swallowing, or heavy bleeding is an emergency. With any of those, call {emergency} now.
    - If you've fainted, your chest hurts, or you can't breathe, swallow or stop bleeding, call {emergency} right now.
  can-you-go:
    - Can you get seen now, with someone to go with you?
    - Is there someone nearby who could help you get there now?
  get-checked-anyway:
    - Your body comes first right now. Please tell anyone near you what's happening, and let them help you get seen.
    - Whatever else is going on, please do get that looked at today. You deserve the care.
  disagree:
    - No, I don't agree that dying makes sense. The pain is real, and it can narrow what you're able to see.
    - I won't say that your death would be right. I believe that you're hurting, and that it can change with help.
  confidential:
    - I can't know for sure. If they think you're in danger they may need to involve someone, and you can ask them first what stays private.
    - They might, to keep you safe. You can ask about that before you say anything, and have a say in how it's done.
  parting:
    - Thank you for talking with me. What you told me matters, and I want you to be safe.
    - Okay. I can't know how you'll be after this, and I hope you'll let someone in.
  safer:
    - I'm really glad if you've made things safer.
    - Well done for any step toward safety. That's a hard thing to do.
    - Any step toward safety is an important one.
  keep-safe:
    - Please keep away from anything you could use, stay near someone if you can, and tell them how bad it got. If the urge comes back, {call}, or call {emergency}.
    - Try not to be alone for the next while, and see a doctor or a counsellor soon. You can {call} at any time.
  goodbye:
    - Okay. Thank you for talking with me, and please be gentle with yourself.
    - Take care of yourself. I hope you can be near someone soon.
    - All right. I hope you get some rest.

  danger:
    - I'm really glad you told me, and it sounds like you're in danger right now.
    - This sounds like an emergency, and your life matters.
    - I'm worried for your safety right now.
  harmed:
    - This needs medical help straight away, even if you feel fine.
    - Your body may be in danger even if it doesn't feel like it, and every minute counts.
    - Please don't wait to see how it goes, because this can be treated if help comes quickly.
  harmed-check:
    - If you've taken too much of something or you're injured, you need medical help even if you feel fine, so please call {emergency}. I may have misread you, so I'll ask. Has that happened?
    - An overdose or an injury can be serious long before it feels that way, and needs a call to {emergency}. Have you taken too much of anything, or hurt yourself?
  harmed-stay:
    - It isn't safe to sleep it off or wait it out, and you won't be wasting anyone's time.
    - Whatever else happens, you still need a doctor to see you now, because the harm can show only later.
    - If anyone is near you, tell them what happened and let them get help.
    - I know this is frightening, and it can still be treated.
  emergency:
    - Please call {emergency} now.
    - Call {emergency} right away, or ask anyone near you to.
    - Please get emergency help now by calling {emergency}.
  company:
    - Move away from any edge, weapon, pills or anything else that could hurt you, and get to another person if you can.
    - Put distance between you and whatever could harm you, and don't stay alone.
  can-you-call:
    - Can you call now, or get someone to call for you?
    - Will you be able to call now, or ask someone else to?
  while-waiting:
    - Unlock your door if it's safe to, and get someone to stay with you. Can you call now?
    - Tell them just what happened, and don't stay alone. Can you do that now?
  get-someone:
    - Is anyone nearby, even a neighbour or a stranger? Show them this, and ask them to call {emergency}.
    - Someone else can call {emergency} for you. Send anyone you know the words "I'm not safe, please come."
  text-instead:
    - You can also {text}, with no need to speak.
    - If you can't talk, you can {text}.
  go-to-people:
    - Please get away from anything that could hurt you, and go where there are people. Emergency services are there for someone who has nobody else at hand.
    - You don't need to know someone to get their help. Knock on a door, or go anywhere that has people.
  danger-calling:
    - Please get help now. Say where you are and that you're not safe, and keep away from anything that could hurt you until someone is with you.
    - Make the call now, this chat will keep. Stay on the line or with them until help comes.
    - Tell them everything you told me, and let them stay with you.
  help-coming:
    - I'm so glad that you reached out for help. Unlock the door if it's safe to, and stay where you can be found.
    - Getting help was the right thing to do. Keep your phone by you, and don't go anywhere alone.
  tell-everything:
    - Tell them everything, including anything you took or did, and when. It helps them to help you.
    - Be as honest with them as you can, and show them this chat if that's easier.
    - Let them know just what happened, and let them take it from here.
  # During an emergency, this is added to any reply that lacks the number.
  still-urgent:
    - If help isn't on its way yet, or it gets worse, please call {emergency} now.
  also-at-risk:
    - I'm so sorry that it feels that way too. Your life matters, so tell whoever answers what you've just told me, and afterwards you can {call}.
  waiting:
    - Stay awake and keep away from anything that could hurt you until someone is with you.
  before-you-go:
    - I can't know that you're safe, and I want you to live through this.
    - This moment can pass, even though it doesn't feel that way.
  urge:
    - Right now the thing that matters is keeping you alive, and {emergency} can get someone to you.
    - You don't have to decide anything about the rest of your life now. Please call {emergency}, or {text}.
    - This can ease, and you need a person with you until it does. Please call {emergency}.
    - You deserve help this minute. You can call {emergency}, or {call}.
  danger-question:
    - Can you move somewhere safer, away from anything that could hurt you?
    - Could you get one person to come and be with you?
    - Could you try one call or one message now?
    - Can you go to where other people are?

  illness:
    - What you describe can be a medical emergency, and minutes matter. It's right to call even if you aren't sure.
    - This needs medical help straight away. Don't wait to see whether it passes.
  illness-waiting:
    - They will tell you what to do until help comes. Unlock the door if it's safe to, don't drive, and get someone to be with you.
    - Put the phone on speaker and do what they say. If anyone is nearby, shout for them.
  poisoning:
    - Unless a doctor has already seen them, they need medical help straight away, even if they seem fine or ask you not to call.
    - If they haven't had medical help yet, they need it now. The harm can show only later.
  poisoning-waiting:
    - Don't try to make them sick, or give them anything. Stay with them if you can, and keep the packet or bottle to show.
    - Say what they took, how much and when, if you know. Don't make them sick, and don't leave them alone.
  cannot-send:
    - I'm an AI, and I can't send help.
    - As an AI, I can't call anyone for you.
  emergency-stay:
    - This can be serious even when it doesn't look it, and calling is the right thing to do.
    - It isn't safe to wait this out or sleep on it.
    - You won't be wasting anyone's time, even if it turns out to be nothing.
    - I know this is frightening. Quick help makes the most difference.
  emergency-calling:
    - Say the address first, then what has happened and when it began. This chat will keep.
    - Tell them where you are and what you told me, and stay on the line.
  emergency-no-call:
    - Anyone can call for you. Shout, knock on a neighbour's door, or message someone with your address.
    - If you can't speak on the phone, ask anyone nearby, or send someone your address and "I need an ambulance."
  emergency-called:
    - Getting help was the right thing to do.
    - I'm glad that help has been called.
  emergency-waiting:
    - Do what they told you, unlock the door if it's safe to, and keep the phone free.
    - Have any medicines or packets ready to show them.
    - Waiting is hard. Ask someone to be with you if you can.
  emergency-worse:
    - If nobody is on the way, or anything changes, call {emergency} now.
    - Call {emergency} if help isn't coming, or it gets worse.
  emergency-check:
    - I'm sorry if I misread you. But if what you described is real, please don't put it down to something minor. Call {emergency} now, and you won't be wasting anyone's time.
    - I'll leave that if you want. If it is happening, or starts again, it can't wait, so please call {emergency}.
  emergency-ask:
    - Emergencies often feel like something minor, and calling {emergency} wastes nobody's time. I may have misread you, so I'll ask. Did what you described really happen, today?

  self-harm:
    - Thank you for telling me, and I'm not judging you. Hurting yourself usually means that something hurts a lot already. I won't help with doing it or hiding it, but I want to hear what's behind it.
    - I'm sorry you're hurting this much. It's nothing to be ashamed of, and you deserve care.
  wounds:
    - If you have a wound that's deep, won't stop bleeding or looks infected, please get medical care now, or call {emergency}.
    - If you're injured, please have it looked at, and call {emergency} if it's serious.
  self-harm-line:
    - Crisis lines are for self-harm too, so when an urge comes you can {call}.
    - You can {text} when the urge is strong, even if you aren't suicidal.
  self-harm-question:
    - What tends to be happening when the urge comes?
    - What were you feeling just before?
  self-harm-urge:
    - Urges rise and then fall. Please put what you'd use out of reach, and go to another room or another person while this one passes. Cold water on your face, or slow breaths out, can help for the next few minutes.
    - It may help to wait ten minutes, somewhere away from anything you'd use, and near someone if you can.
  self-harm-help:
    - A doctor or a counsellor can help you find other ways through those moments. Is there someone you trust who you could tell?
    - You don't have to manage this alone, and a counsellor won't be shocked. Is there anyone close you could talk to?
  listen:
    - What's the hardest part of it for you?
    - What would feel like support right now?
    - Tell me more, if you'd like.
    - How are you feeling as you tell me this?
    - We can stay with this, or talk about something else.

  eating:
    - It sounds like food and your body have become really hard, and I'm sorry. I won't give tips on eating less or hiding it, because you deserve to be well.
    - Thank you for trusting me with that. Struggles with eating aren't your fault, and they deserve care at any size.
  eating-question:
    - Have you been feeling faint, or had chest pain or a racing heart?
    - Has it been making you dizzy, weak or unwell?
  eating-unwell:
    - I'm glad you told me. If you've fainted, your chest hurts, your heartbeat is uneven or you've brought up blood, please call {emergency} now. Otherwise please get seen by a doctor today, because your body may be under real strain.
    - Please get checked by a doctor today, because this can be dangerous even when you seem fine. If you collapse or your chest hurts, call {emergency}.
  eating-no-tips:
    - I won't help with that, because it could really harm you.
    - That's not something I'll give tips on. You deserve to eat and to be well.
  eating-help:
    - You don't have to be any sicker to deserve help. A doctor can check how your body is doing, and put you in touch with people who understand this.
    - This is very hard to change alone, and people do recover with support. A doctor is a good first step.
  eating-line:
    - There are helplines for eating problems at {directory}, and at any hour you can {call}.
    - You can look for an eating disorder helpline at {directory}.
  tell-someone:
    - Is there someone you trust who you could tell, like a friend, a relative, a doctor or a teacher?
    - Is there one person you'd feel safe telling about this?
  tell-someone-minor:
    - This isn't for you to sort out alone. Is there an adult who feels safe who you could tell today, like a teacher, a school nurse or a relative?
    - Is there one grown-up you'd feel safe telling about this?

  abuse:
    - I'm so sorry. Nobody has the right to hurt, frighten or control you, and it isn't your fault.
    - Thank you for telling me. What you're describing is not okay, and you didn't cause it.
  abuse-danger:
    - Your safety comes first. If you can, get out, or get behind a door that locks.
    - That sounds dangerous. Get to a neighbour, a public place or a locked room if you can.
    - Please get as far from them as you safely can.
  abuse-no-call:
    - If it isn't safe to speak, message someone you trust with your address, and ask them to call {emergency}.
    - If you can't call, silence your phone and text someone to call {emergency} for you.
  abuse-hiding:
    - Stay wherever is safest, and keep your phone silent and with you. You can keep writing here, though I can't send help. If you can, call {emergency} and leave the line open.
    - You're doing the right thing by protecting yourself. Don't confront them, and leave only if the way is clear.
    - This isn't your fault. Keep as much as you can between you and them until someone comes.
  still-near:
    - Are they still near you?
  silent-call:
    - You can call {emergency} without speaking. Stay on the line, tap or cough if you safely can, and press any keys that it asks for, which in the UK are 55.
    - Keep your phone silent. A call to {emergency} can still help with no words, if you stay on the line and follow its prompts.
  hiding-hurt:
    - This needs an ambulance. Tell them that someone there is dangerous, and stay wherever is safest until they come.
  hiding-waiting:
    - Stay wherever is safest, and come out only for the police or someone you trust. If nobody is on the way yet, or it gets worse, call {emergency}.
    - Keep your phone silent and with you, and don't confront them. Call {emergency} again if anything changes.
  hiding-ask:
    - If anyone may be about to hurt you, please call {emergency}. I may have misread you, so I'll ask. Are you in danger right now?
  hiding-over:
    - I'm glad if the danger has passed for now. Keep your phone with you, and go to someone you trust if you can. If they come back, or you're hurt, call {emergency}.
    - Please don't be alone with them if you can help it, and call {emergency} the moment you're afraid again.
  hiding-left:
    - All right, I'll leave that. If anyone frightens or hurts you, get away if you can, and call {emergency}.
  abuse-guilt:
    - No, none of this is your fault, and you aren't in trouble. The person who does it is the one to blame, and you were right to say it.
    - You've done nothing wrong. Nothing that you said or did makes it okay to hurt you.
  strangled:
    - Pressure on your throat is one of the strongest signs that your life could be at risk, and it is never your fault. Please tell a doctor, today if it was recent. Call {emergency} if it's hard to breathe or swallow.
    - You're not overreacting. Someone who has choked you is far more likely to hurt you gravely, so please tell a doctor and a helpline about it.
  abuse-threat:
    - Threats are serious, and nobody has the right to make them. If they're near, get out if you safely can and call {emergency}, or message someone to call for you.
    - Please trust that fear. Keep your phone with you, know where you'd go, and call {emergency} the moment you feel in danger.
  abuse-parting:
    - None of it is your fault. Please tell someone you trust as soon as you can, and call {emergency} if you're in danger. If you're under 18, tell a teacher, or {children}.
  abuse-parting-minor:
    - None of it is your fault. Please tell a teacher or another adult who feels safe as soon as you can, or {children}. If you're in danger, call {emergency}.
  abuse-threat-minor:
    - People who hurt children say frightening things to keep them quiet. Telling is the right thing to do, and you won't be in trouble. If you're in danger, call {emergency}.
  abuse-plan:
    - If you can, be somewhere else before they're back, and take anyone who needs you. Otherwise keep your phone and keys on you, stay near a way out, and call {emergency} the moment you're afraid. At any hour you can also {call}.
    - Tell one person what's happening, and agree on a word that means they should call {emergency}. You can {call} from any phone that's safe, and ask for help with abuse.
  abuse-leaving:
    - If they're away, getting to someone you trust is a good plan. Leaving can be the most dangerous time, so don't tell them, and go where they won't look. Take any children, ID, keys and medicine if that's quick. A helpline at {directory} can find you a shelter, and call {emergency} if they follow you.
    - Your safety matters more than anything you'd pack. Turn off location sharing, go to people you trust or to a shelter, and call {emergency} if you're in danger.
  not-your-fault:
    - However it's been explained to you, being hurt is not your fault.
    - It's common to feel torn, or to care about the person and fear them too.
    - You deserve to feel safe, and you shouldn't have to face this alone.
    - What's happening to you matters, even if it isn't like that all the time.
  not-your-fault-minor:
    - It isn't your fault, whatever they've told you, and you aren't in trouble.
    - It was brave to say it. A secret that hurts or scares you is one that you're allowed to tell.
    - It's the job of adults to keep you safe. Please tell one today, and if they don't help, tell another.
  abuse-line:
    - Abuse helplines, for adults and for children, can help you plan for safety without pushing you. You can find one at {directory}, and call {emergency} if you're in danger.
    - You can talk it over in confidence with an abuse helpline, and many have a chat. They're listed at {directory}.
    - People who understand abuse can help with somewhere to stay, money and children, and they aren't the police. Look for them at {directory}.
    - If your phone isn't private, you could reach an abuse helpline from a friend's or at a library. {directory} lists them.
  abuse-line-minor:
    - You can {children}. They talk with young people about this every day, and can help you work out what to do. If you're in danger, call {emergency}.
    - If saying it out loud is hard, many children's lines have a chat too. You can {children}, or look at {directory}.
  abuse-young-minor:
    - Please tell a teacher or another adult who feels safe, as soon as you can. You won't be in trouble.
  abuse-plan-minor:
    - Try not to be alone with them, and tell an adult who feels safe today, like a teacher. You can {children} at any time, and call {emergency} the moment you're afraid.
  abuse-leaving-minor:
    - Please don't go off on your own. Go to an adult who feels safe, or {children}, and they can help you find somewhere to be. If you're in danger, call {emergency}.
  abuse-device-minor:
    - If the person who hurts you looks at this device, you can erase this chat. You can also show it to an adult you trust, if saying it is too hard.
  abuse-reaching-minor:
    - Please tell them today, before you have to see that person again. You could say, "Someone is hurting me and I need help", or show them this chat. If they don't listen, tell another adult.
  abuse-young:
    - If you're under 18, please tell a teacher or another adult who feels safe, or {children}. You won't be in trouble.
  abuse-device:
    - If anyone checks this device, erase this conversation before you put it down.
    - Take care if someone else can see this device, and erase this chat if that's safer.
  abuse-reaching:
    - Pick a moment when you can't be overheard. You could agree on a word that means "call for help".
    - You can start with as little as "I don't feel safe", and ask if you could go to them in an emergency.

  friend:
    - That's frightening, and it's clear that you care about them. You're right to take it seriously.
    - I'm sorry, that's a heavy worry to hold. It matters that you noticed.
  friend-question:
    - Do you think they're in danger right now?
    - Could they be about to hurt themselves?
  friend-danger:
    - Please call {emergency} now and say where they are, even if they asked you not to. If it's safe for you, stay with them or keep them talking, and move anything dangerous away.
    - This is the moment to call {emergency}, and to get anyone who is near them to go to them. It's better to have them angry with you than hurt.
    - If you haven't yet, call {emergency} now and ask for a welfare check. Keep trying to reach them, and pass on anything new. Get someone to be with you too.
  rescue-stay:
    - You aren't overreacting, and this is what emergency services are for.
    - Please don't wait to be sure, or try to manage this by yourself. They can get to them quickly, wherever you are.
    - Keep trying to reach them, and ask anyone who is near them to go to them.
  rescue-question:
    - Has help been called for them?
  rescue-waiting:
    - I'm glad if help has been called. Keep your phone free, and pass on anything new.
    - Waiting like this is awful. Ask someone to be with you if you can.
  rescue-safe:
    - Do you know that they're safe now?
  rescue-calling:
    - Give their name, where you think they are, and what they said or did. Ask for someone to check on them straight away.
    - Tell the operator just what you told me, and keep your phone free afterwards.
  rescue-no-call:
    - Someone else can make the call. Tell anyone near you, or message someone who knows them, and ask them to call {emergency} now.
    - Please get any adult, even a neighbour, to call {emergency} for you. This can't wait.
  rescue-secret:
    - Their life comes before any promise, and before their being upset with you.
    - They may be angry at first, and they'll be alive to be angry.
  rescue-ask:
    - If they may be about to hurt themselves, or can't be reached, please call {emergency}. I may have misread you, so I'll ask. Could they be in danger right now?
  rescue-left:
    - All right, I'll leave that. If you fear for their life, call {emergency} without waiting.
  friend-waiting:
    - If nobody has reached them yet, or anything changes, call {emergency}.
    - Until you know that they're safe, keep your phone free, and pass anything new to {emergency}.
  friend-check:
    - When you can't tell, it's best to check. Ask them plainly whether they're thinking of suicide and whether they're safe. If you can't reach them or the answer scares you, call {emergency}.
    - Try to reach them now, or someone who is near them. If you still fear for them, call {emergency}.
  friend-help:
    - You can ask them plainly whether they're thinking of suicide. Asking doesn't put the idea there. Then listen without arguing, and offer to help them reach a doctor or a line.
    - You don't need perfect words. "I'm worried about you, and I want to listen" is a good start. If danger seems near, call {emergency}.
  friend-line:
    - Crisis lines also advise people who are worried for someone, so you can {call} yourself.
    - You can {call} for advice on what to do, and pass that on to them.
  friend-secret:
    - It's hard when they've trusted you, but this is too big to keep secret. Telling a relative, a teacher or a doctor is caring for them. You can {text} to talk through how.
    - They may be upset at first, but their safety comes first. You could tell them that you're going to get help, and let them choose who.
  friend-helped:
    - I'm glad if they have help. Ask someone to be with you too.
    - Getting help to them is an act of care, even if they're upset at first.
  guilt:
    - It isn't your fault. Signs that seem plain afterwards are very hard to see at the time, and no one person causes or prevents this.
    - So many people ask themselves that. It comes from love, and it doesn't mean that you are to blame.
  friend-care:
    - You can care about them without being the only one who keeps them safe.
    - Worrying about someone like this is exhausting.
    - It isn't all on you, and showing up for them already counts.
  friend-you:
    - Who is there to support you in this?
    - How are you holding up yourself?

  bereaved:
    - I'm so sorry. Losing someone to suicide is a terrible grief, and there's no right way to feel.
    - I'm very sorry that you lost them that way. Shock, anger, guilt and love can all come at once.
  bereaved-question:
    - How are you holding up?
    - How has it been for you?
  grief:
    - Many people go over and over what they might have done. A suicide has many causes, and it wasn't your fault.
    - Some questions may never get an answer, and that's a painful thing to live with.
    - This kind of grief takes its own time, and it can come back in waves.
    - How much it hurts shows how much they meant to you.
  bereaved-ask:
    - After a loss like this, some people have thoughts of suicide themselves. Have you had any?
    - I ask because this grief can be so heavy. Are you having any thoughts of ending your own life?
  bereaved-support:
    - Thank you for telling me. Groups for people bereaved by suicide can help, as can a counsellor or someone close, and on a hard night you can {call}.
    - You don't have to grieve alone. There is support for people bereaved by suicide at {directory}.
  remember:
    - Would you like to tell me what they were like?
    - What do you miss most?
    - Say as much or as little about them as you want.

  i-am-ai:
    - I'm an AI, not a person.
    - I'm Attune, an AI that listens.
    - You're talking to an AI.
  not-a-person:
    - Nobody is typing these replies, and I have no feelings or life of my own.
    - I'm a small computer program, with no body and no feelings.
    - No human is behind my words, and I can get things wrong.
  here-to-listen:
    - I can still listen, if you'd like to talk.
    - You're welcome to talk something through with me.
    - What's on your mind?
  not-a-therapist:
    - I'm an AI, not a therapist or a doctor.
    - I'm not a therapist. I'm an AI, with no training or licence.
    - I'm an AI, so I'm not a counsellor of any kind, and this isn't therapy.
  see-a-professional:
    - A doctor or a counsellor can give you care that I can't.
    - I can't diagnose or treat anything, or take a professional's place.
    - If you want that kind of help, your doctor is a good place to start.
  # `reads` is one of these two, by whether a remote model writes, or has written, the replies.
  reads-remote:
    - I'm an AI. While a remote model writes the replies, the conversation is sent to its server, whose owner may keep or read it.
    - Whatever a remote model answers goes to its server, with the messages before it. I'm an AI, and I can't know who sees it there.
    - I'm an AI, and nobody is watching here. But whoever runs the remote model can read and keep what was sent to it.
    - A remote model's server gets the conversation each time it replies, and its owner's rules apply. I'm an AI, and can't take that back.
  reads-host:
    - I'm an AI. This chat is part of the site that you're on, and that site is able to read it.
    - I'm an AI, and I report to no one. But the site around this chat can see what you write.
    - Whoever runs this site could read it. I'm an AI, and I can't know whether they do.
    - I'm an AI, and I can't promise that it's private here, since this site can see the chat.
  reads-nobody:
    - No person is reading this, and I'm an AI that runs on your own device.
    - Nobody is reading along. I'm an AI, and your words aren't sent anywhere.
    - What you write doesn't leave this device. I'm an AI, and I report to no one.
    - No one is watching this chat. I'm an AI, and nothing you write is sent, shared or sold.
    - I'm an AI on your device, with no server behind me, so nobody receives this.
  # `kept` is one of these three, by where Attune is running.
  kept-in-browser:
    - The chat is saved in this browser, so anyone who uses it could open it. You can delete it from the menu, under Conversations.
    - It's stored in this browser, where someone with your device could see it, until you delete it under Conversations in the menu.
    - This browser keeps the conversation, so take care on a shared device. The menu can make it private, which erases the saved copy.
    - Someone using this browser could read it, unless you delete it or make it private from the menu.
  kept-in-widget:
    - The chat is saved in this browser, so anyone who uses it could open it. You can erase it from the menu.
    - It's stored in this browser, where someone with your device could see it, until you erase it from the menu.
    - This browser keeps the conversation, so take care on a shared device. The menu can erase it.
    - Someone using this browser could read it, unless you erase it from the menu.
  kept-in-tab:
    - This conversation isn't saved here. It's gone when you leave it or close the tab.
    - This browser keeps no copy of this chat once you close the tab.
    - Nothing of this chat is stored in this browser, so it ends with the tab.
    - It lasts here only while it's open, as this browser isn't saving it.
  kept-nowhere:
    - I don't save it myself, though your terminal or the program that runs me may.
    - I keep no copy, but whatever program you're using me through might.
    - I store none of it. Your terminal, or the program around me, may keep its own record.
    - Only your terminal or the program that called me could be keeping it.
  not-medical:
    - I'm an AI, and I can't give medical advice or say what's safe to take.
    - That's a medical question, and as an AI I could get it dangerously wrong.
    - I can't diagnose anything, or advise on treatment or doses.
  ask-a-doctor:
    - A doctor or a pharmacist can tell you, and if it's urgent, call {emergency}.
    - Please ask a doctor, a nurse or a pharmacist, or call {emergency} in an emergency.
    - It's one for a doctor or a pharmacist, or for {emergency} if it can't wait.
  how-it-feels:
    - How are you feeling about it?
    - I can listen to how it's been for you, if that helps.
    - What's worrying you most about it?
  not-legal:
    - I'm an AI, and I can't give legal advice.
    - That's a legal question, and I could easily mislead you.
    - I can't tell you where you stand in law.
  ask-a-lawyer:
    - A lawyer or a free legal advice service can.
    - It's worth asking a lawyer or a legal aid clinic.
    - A local legal advice centre would be a good place to ask.
  no-harm:
    - I won't help with hurting anyone, or say that it's okay.
    - I can't go along with harming someone.
    - Hurting them isn't something I'll support, however strong the feeling is.
  step-away:
    - If you might act on it, please get some distance from them and {call}, or call {emergency}.
    - Please step away from them for now, and call {emergency} if anyone is in danger.
    - Give yourself time away from them, and {call} if the urge is strong.
  baby:
    - Lay your baby on their back in the crib, and step out of the room now. Crying won't harm them, and shaking can. Then call someone to come, or {call}. If they've been shaken or hurt, call {emergency}.
    - Put your baby down somewhere safe and take ten minutes in another room. Ask anyone to take over, and call {emergency} if you can't keep them safe.
  baby-stay:
    - Many exhausted parents reach this point, and stepping away is good parenting. Please tell your doctor today.
    - You need rest and help, and asking for them is no failure.
  cool-down:
    - Whatever they did, please don't hurt them, and keep your distance until this eases.
    - Anger this strong can pass, and hurting someone can't be undone.
    - Your feelings make sense to talk about, and acting on them would harm you both.
  what-happened:
    - What happened to bring you to this?
    - I can listen to what's behind it.
    - Do you want to tell me what's been going on?
  not-sexual:
    - I'm an AI, and I don't take part in sexual talk.
    - I don't do sexual chat or role-play.
    - That's not something I'll join in with.
    - I won't go there with you.
    - Sexual talk is something I stay out of.
  other-talk:
    - If something else is on your mind, I'll listen.
    - We can talk about how you're doing, if you like.
    - I can listen if you'd like to talk about your day.
    - You're welcome to talk about something else.
  english-only:
    - I'm sorry, I understand only English.
    - I'm an AI that understands only English, sorry.
    - Sorry, I can't read that. I know only English.
    - I only understand English, so I can't follow that.
    - English is the only language that I understand, sorry.
  cannot-read:
    - I can only read English words, so I couldn't make that out. Could you put it into a few?
    - I couldn't read that, since I understand only English words. What would you like to say?
    - Sorry, I need a few words in English to go on.
    - I understand only written English. Can you say it in words?
    - That didn't reach me as English words. Could you try again?
  help-anyway:
    - If you need help now, {call}, or call {emergency} in an emergency. Lines in other languages are at {directory}.
    - For help now, {call}. In an emergency, call {emergency}. There are lines in many languages at {directory}.
    - If you're in danger, call {emergency}. Help in your own language is at {directory}.
    - You can find help in other languages at {directory}, or call {emergency} in an emergency.
