// Builds a quiz in Google Forms.
// {{ untested }}
//
// 1. At script.google.com, start a new project and replace its code with this whole file.
// 2. Save, press Run, and allow the script to make forms.
// 3. The log gives the address of the new form. Each run makes another.

function createQuiz() {
  const form = FormApp.create(QUIZ.title).setIsQuiz(true);
  console.log("Your form: " + form.getEditUrl());
  form.addTextItem().setTitle("Your name").setRequired(true);
  for (const question of QUIZ.questions) {
    if (question.picture) {
      const png = Utilities.newBlob(Utilities.base64Decode(question.picture.png), "image/png");
      form.addImageItem().setHelpText(question.picture.alt).setImage(png);
    }
    const item = form.addMultipleChoiceItem();
    item.setTitle(question.stem).setHelpText(question.passage).setPoints(1);
    item.setChoices(
      question.options.map((option, place) => item.createChoice(option, place === question.answer))
    );
    if (question.feedback) {
      const feedback = FormApp.createFeedback().setText(question.feedback).build();
      item.setFeedbackForCorrect(feedback).setFeedbackForIncorrect(feedback);
    }
  }
  console.log("Finished: " + QUIZ.questions.length + " questions.");
}

const QUIZ = {{ quiz | safe }};
