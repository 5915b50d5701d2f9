package loadcast.core.deep;

import loadcast.core.Ids;
import loadcast.core.model.ModelKind;

/** A part of a model that {@code --deep-without} leaves out, to measure what it is worth. */
public enum Ablation {
    DENOISING(ModelKind.CNN_TCAM_BIGRU),
    TIME_ATTENTION(ModelKind.CNN_TCAM_BIGRU),
    CHANNEL_ATTENTION(ModelKind.CNN_TCAM_BIGRU),
    SMOOTHING(ModelKind.SOM_ATTENTION_LSTM),
    FEATURE_ATTENTION(ModelKind.SOM_ATTENTION_LSTM),
    IMAGE_CHANNEL(ModelKind.GAF_CNN_LSTM),
    SERIES_CHANNEL(ModelKind.GAF_CNN_LSTM),
    /** Each row of an image is then the plain samples. */
    ANGULAR_FIELD(ModelKind.GAF_CNN_LSTM),
    /** A perceptron then fuses the channels. */
    DIRECT_FUSION(ModelKind.GAF_CNN_LSTM),
    VMD(ModelKind.PLO_VMD_TCN_INFORMER),
    VMD_SEARCH(ModelKind.PLO_VMD_TCN_INFORMER);

    private final ModelKind model;

    Ablation(ModelKind model) {
        this.model = model;
    }

    public ModelKind model() {
        return model;
    }

    /** As it is typed. */
    @Override
    public String toString() {
        return Ids.of(this);
    }
}
