package loadcast.core.deep;

import java.util.Locale;

/** A part of a model that {@code --deep-without} leaves out, to measure what it is worth. */
public enum Ablation {
    // Of cnn-tcam-bigru.
    DENOISING,
    TIME_ATTENTION,
    CHANNEL_ATTENTION,

    // Of som-attention-lstm.
    SMOOTHING,
    FEATURE_ATTENTION,

    // Of gaf-cnn-lstm.
    IMAGE_CHANNEL,
    SERIES_CHANNEL,
    /** Each row of an image is then the plain samples. */
    ANGULAR_FIELD,
    /** A perceptron then fuses the channels. */
    DIRECT_FUSION,

    // Of plo-vmd-tcn-informer.
    VMD,
    VMD_SEARCH;

    /** As it is typed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
